package dev.pergola.http.server;

import static dev.pergola.http.server.TestServer.assertProblem;
import static dev.pergola.http.server.TestServer.json;
import static dev.pergola.http.server.TestServer.send;
import static org.assertj.core.api.Assertions.assertThat;

import com.atlassian.oai.validator.OpenApiInteractionValidator;
import com.atlassian.oai.validator.model.SimpleRequest;
import com.atlassian.oai.validator.model.SimpleResponse;
import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.ReadSession;
import dev.pergola.Session;
import dev.pergola.Settings;
import dev.pergola.access.NewToken;
import dev.pergola.access.Role;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.access.Token;
import dev.pergola.http.client.PergolaClient;
import dev.pergola.operations.AlgorithmJob;
import dev.pergola.operations.Progress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.syntax.QueryParser;
import dev.pergola.query.syntax.Statement;
import dev.pergola.query.syntax.TableStatement;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Every route and every kind of statement, with no token and with each role; and the OpenAPI document against the same calls. */
class PermissionsTest {
    /**
     * The least role, the method, the path, the body and, unless it is 200, the status of a call that is allowed. A path
     * that starts with ~ is below the database, and a word with $ stands for something that is made for each call.
     */
    private static final String ROUTES = """
            none   GET    /health
            none   GET    /api
            none   GET    /api/api.js
            none   GET    /
            none   GET    /workbench/lib/ace.js
            none   GET    /workbench/words
            server GET    /metrics
            any    GET    /openapi.json
            any    GET    /v1/db
            read   GET    ~
            read   POST   ~/query {"query": "MATCH (v) RETURN v, null, $x LIMIT 2", "params": {"x": [1.5]}, "budget": {"maxRows": 9}}
            read   POST   ~/sessions/$steps/next
            read   GET    ~/graphs
            read   GET    ~/graphs/main
            write  PUT    ~/graphs/$name
            write  DELETE ~/graphs/$graph
            write  POST   ~/graphs/main/vertices {"labels": ["A"], "key": {"n": 1}, "properties": {"m": 2}}
            read   GET    ~/graphs/main/vertices/1
            write  PATCH  ~/graphs/main/vertices/$vertex {"version": 1, "properties": {"n": null}, "addLabels": ["B"]}
            write  DELETE ~/graphs/main/vertices/$vertex?version=1&detach=true
            write  POST   ~/graphs/main/edges {"source": 1, "label": "TO", "target": {"id": 2}, "properties": {"km": 9}}
            read   GET    ~/graphs/-/edges/1?graph=main
            write  PATCH  ~/graphs/main/edges/$edge {"properties": {"km": 7}, "replace": true}
            write  DELETE ~/graphs/main/edges/$edge
            write  POST   ~/graphs/main/batch {"writes": [{"op": "put_vertex"}, {"op": "delete_vertex", "element": {"write": 0}}], "returnElements": true}
            read   POST   ~/graphs/main/find-vertices {"label": "A", "where": {"any": [{"property": "n", "op": "less", "value": 3}]}}
            read   POST   ~/graphs/main/find-edges {"yield": "count"}
            read   POST   ~/graphs/main/expand {"source": 1, "direction": "either", "limit": 5}
            read   POST   ~/graphs/main/traverse {"source": 1, "order": "depth_first", "maxDepth": 2}
            read   POST   ~/graphs/main/paths {"source": 1, "mode": "trail", "maxLength": 2}
            read   POST   ~/graphs/main/shortest-path {"source": 1, "target": 2, "all": true}
            read   POST   ~/graphs/main/weighted-shortest-path {"routes": [{"source": 1, "target": 2}, {"source": 2, "target": 1}], "weight": "km"}
            read   POST   ~/graphs/main/transactions {"budget": {"timeoutMs": 5000}}
            read   POST   ~/graphs/main/read-sessions
            read   POST   ~/sessions/$transaction/commit
            read   POST   ~/sessions/$transaction/retry 400
            read   DELETE ~/sessions/$transaction
            write  POST   ~/import?graph=$name {"nodes": [{"id": 1}], "links": []}
            read   POST   ~/export?graph=main
            write  POST   ~/jobs {"operationId": "$name", "graph": "still", "outputs": [{"algorithm": "degree"}]}
            read   GET    ~/jobs
            read   GET    ~/jobs/done
            read   POST   ~/jobs/done/await
            write  POST   ~/jobs/done/pause
            write  POST   ~/jobs/done/cancel
            write  POST   ~/jobs/done/resume?checkpoints=1
            write  DELETE ~/jobs/unknown 404
            write  POST   ~/graphs/still/knowledge/batch {"elements": [{"kind": "Entity"}]} 400
            read   POST   ~/graphs/still/knowledge/evidence {"id": "unknown"} 404
            read   POST   ~/graphs/still/knowledge/stances {"id": "unknown"} 404
            read   POST   ~/graphs/still/knowledge/shortest-chain {"id": "unknown"} 404
            write  POST   ~/graphs/still/knowledge/retract {"id": "unknown", "producer": "a test"} 404
            admin  POST   ~/operations/check?graph=main
            read   POST   ~/operations/unfinished-jobs
            read   POST   ~/operations/activity
            admin  POST   ~/operations/backup
            read   GET    ~/overview
            read   GET    ~/graphs/still/sample?vertices=1
            admin  POST   ~/maintenance {"action": "checkpoint"}
            admin  GET    ~/maintenance
            admin  POST   ~/maintenance/0/approve {} 404
            admin  POST   ~/maintenance/0/reject {"reason": "none"} 404
            admin  GET    ~/audit?after=0
            admin  GET    ~/queries
            admin  DELETE ~/queries/0 404
            read   DELETE ~/calls/unknown
            read   POST   ~/calls/unknown/proceed
            read   GET    ~/calls/unknown 404
            admin  POST   ~/tokens {"role": "read", "name": "a note"}
            admin  GET    ~/tokens
            admin  DELETE ~/tokens/$token
            """;

    private static final List<String> READS = """
            MATCH (a:A) RETURN a
            USE main; SHOW GRAPHS; SHOW LABELS; SHOW INDEXES; DESCRIBE GRAPH main
            CALL pagerank() YIELD value RETURN sum(value)
            MATCH (a) FILTER EXISTS { MATCH (a)-[]->(b) } RETURN a
            EXPLAIN MATCH (a) DETACH DELETE a
            EXPLAIN ANALYZE MATCH (a) RETURN a
            EXPLAIN DELETE FROM t
            START TRANSACTION; MATCH (a) RETURN count(a); COMMIT
            START TRANSACTION; ROLLBACK
            SELECT * FROM v; SHOW TABLES; DESCRIBE t; SHOW PROPERTY GRAPHS
            SELECT * FROM GRAPH_TABLE (mapped MATCH (x) COLUMNS (x.id))
            """.lines().toList();

    /** In an order in which each succeeds. */
    private static final List<String> WRITES = """
            INSERT (:W {n: 1})
            MERGE (:W {n: 2})
            MATCH (w:W) SET w.m = 1
            MATCH (w:W) REMOVE w.m
            MATCH (w:Never) DELETE w
            CALL degree() YIELD vertex, value SET vertex.degree = value
            MATCH (w:W) RETURN w NEXT INSERT (:W)
            EXPLAIN ANALYZE INSERT (:W)
            RETURN 1; INSERT (:W); RETURN 2
            START TRANSACTION; MATCH (w:W) DETACH DELETE w; COMMIT
            START TRANSACTION; INSERT (:W); ROLLBACK
            CREATE GRAPH made
            ANALYZE GRAPH main
            DROP GRAPH made
            CREATE INDEX w_n ON VERTEX W (n)
            DROP INDEX w_n
            CREATE FULLTEXT INDEX w_text ON VERTEX W (title)
            DROP INDEX w_text
            CREATE VECTOR INDEX w_meaning ON VERTEX W (meaning) OPTIONS (dimensions => 2, similarity => 'cosine')
            DROP INDEX w_meaning
            CREATE TABLE u (id BIGINT PRIMARY KEY, n BIGINT)
            INSERT INTO u VALUES (1, 1)
            INSERT INTO u SELECT id + 1, 0 FROM v RETURNING id
            UPDATE u SET n = 2
            EXPLAIN ANALYZE UPDATE u SET n = 3
            DELETE FROM u WHERE id = 1
            ALTER TABLE u ADD COLUMN m TEXT
            CREATE INDEX u_n ON u (n)
            DROP INDEX u_n ON u
            CREATE TABLE copied AS SELECT id FROM u
            DROP TABLE copied
            CREATE VIEW uv AS SELECT id FROM u
            DROP VIEW uv
            CREATE PROPERTY GRAPH ug VERTEX TABLES (u)
            DROP PROPERTY GRAPH ug
            ANALYZE TABLE u
            TRUNCATE TABLE u
            DROP TABLE u
            """.lines().toList();

    private static final Pattern ROUTE = Pattern.compile("(\\w+) +(\\w+) +(\\S+) ?(\\{.*})? ?(\\d+)?");
    private static final List<String> RANKS = List.of("none", "any", "read", "write", "admin", "server");
    private static final AtomicInteger NAMES = new AtomicInteger();
    private static final Map<String, String> TOKENS = new LinkedHashMap<>();

    private static TestServer server;
    private static Pergola database;
    private static String description;
    private static OpenApiInteractionValidator validator;

    @BeforeAll
    static void serve(@TempDir Path folder) {
        server = new TestServer(folder.resolve("db"), folder.resolve("other"));
        database = Pergola.open(folder.resolve("db"));
        database.execute("""
                INSERT (:A {n: 1})-[:TO {km: 3}]->(:A {n: 2}); CREATE GRAPH still;
                CREATE TABLE t (id BIGINT PRIMARY KEY); INSERT INTO t VALUES (1); CREATE VIEW v AS SELECT id FROM t;
                CREATE PROPERTY GRAPH mapped VERTEX TABLES (t); USE still; INSERT ()""");
        database.jobs()
                .start(AlgorithmJob.toProperties("done").withGraph("still").with("d", "degree", Map.of()));
        database.jobs().await("done");
        NewToken revoked = database.tokens().create(Role.ADMIN, "");
        database.tokens().revoke(revoked.token().id());
        TOKENS.put("none", null);
        TOKENS.put("none, since it is revoked", revoked.secret());
        try (Pergola other = Pergola.open(folder.resolve("other"))) {
            TOKENS.put(
                    "any, since it is another database's",
                    other.tokens().create(Role.ADMIN, "").secret());
        }
        Stream.of(Role.values())
                .forEach(role -> TOKENS.put(
                        role.text(), database.tokens().create(role, "").secret()));
        TOKENS.put("server", TestServer.TOKEN);
        description = call(TestServer.TOKEN, "GET", "/openapi.json", null).body();
        validator = OpenApiInteractionValidator.createForInlineApiSpecification(description)
                .build();
    }

    @AfterAll
    static void stop() {
        server.close();
        database.close();
    }

    @TestFactory
    Stream<DynamicTest> eachRouteNeedsItsRoleAndKeepsToItsDescription() {
        return routes().map(route -> DynamicTest.dynamicTest(
                route.group(),
                () -> TOKENS.forEach((holder, token) -> {
                    int has = RANKS.indexOf(holder.split(",", -1)[0]);
                    int needs = RANKS.indexOf(route.group(1));
                    boolean allowed = has >= needs;
                    String path = filled(route.group(3), allowed ? token : TestServer.TOKEN);
                    String body = route.group(4) == null
                            ? null
                            : route.group(4).replace("$name", "n" + NAMES.incrementAndGet());
                    HttpResponse<String> reply = call(token, route.group(2), path, body);
                    if (allowed) {
                        assertThat(reply.statusCode())
                                .as("%s: %s", holder, reply.body())
                                .isEqualTo(route.group(5) == null ? 200 : Integer.parseInt(route.group(5)));
                        assertThat(reply.body()).doesNotContain("{\"error\"");
                        assertAsDescribed(reply, body);
                    } else if (has == 0 || (has == 1 && path.startsWith("~"))) {
                        assertProblem(reply, 401, "unauthorized");
                    } else {
                        assertProblem(reply, 403, "forbidden");
                    }
                })));
    }

    @Test
    void theDescriptionHasExactlyThoseRoutesAndTheirRoles() {
        List<String> untried = new ArrayList<>();
        Set<String> described = new HashSet<>();
        json(description)
                .get("paths")
                .properties()
                .forEach(path -> path.getValue().properties().forEach(operation -> {
                    String address =
                            path.getKey().replace("/v1/db/{db}", "~").replaceAll("\\{\\w+}", "[^/?]+") + "(\\?.*)?";
                    List<MatchResult> tried = routes().filter(
                                    route -> route.group(2).equalsIgnoreCase(operation.getKey())
                                            && route.group(3).matches(address))
                            .filter(route -> route.group(1)
                                    .replace("any", "read")
                                    .replace("server", "admin")
                                    .equals(operation.getValue().path("x-role").asText("none")))
                            .toList();
                    tried.forEach(route -> described.add(route.group()));
                    if (tried.isEmpty()) {
                        untried.add(operation.getKey() + " " + path.getKey());
                    }
                }));
        assertThat(untried).isEmpty();
        assertThat(described).containsExactlyInAnyOrderElementsOf(ROUTES.lines().toList());
    }

    @Test
    void aReadTokenRunsEveryKindOfReadAndNoKindOfWrite() {
        String reader = TOKENS.get("read");
        for (String text : READS) {
            assertProblem(run(null, text), 401, "unauthorized");
            for (String role : List.of("read", "write", "admin")) {
                HttpResponse<String> reply = run(TOKENS.get(role), text);
                assertThat(reply.statusCode()).as("%s: %s", text, reply.body()).isEqualTo(200);
            }
        }
        for (String role : List.of("write", "admin")) {
            for (String text : WRITES) {
                List<Object> before = state();
                assertProblem(run(null, text), 401, "unauthorized");
                assertProblem(run(reader, text), 403, "forbidden");
                assertThat(state()).as(text).isEqualTo(before);
                HttpResponse<String> reply = run(TOKENS.get(role), text);
                assertThat(reply.statusCode()).as("%s: %s", text, reply.body()).isEqualTo(200);
            }
        }
    }

    @Test
    void theRefusalNamesWhatBindingResolvedOnTheGraphThatEachStatementUses() {
        Map.of(
                        "SELECT 1; EXPLAIN ANALYZE DELETE FROM T", "(Delete from t)",
                        "USE still; CALL degree() YIELD vertex SET vertex.n = 1", "(Update ",
                        "USE mapped; MATCH (x) RETURN x; USE main; INSERT ()-[:TO]->()", "vertices 2, edges 1)",
                        "RETURN 1 / 0; INSERT INTO missing VALUES (1)", "column 15 is not allowed")
                .forEach((text, named) -> assertThat(assertProblem(run(TOKENS.get("read"), text), 403, "forbidden"))
                        .contains(named));

        String mistaken = "RETURN 1; SELECT * FROM missing";
        assertThat(run(TOKENS.get("read"), mistaken).body())
                .isEqualTo(run(TOKENS.get("write"), mistaken).body());
    }

    @Test
    void noWriteHidesInASubqueryOrAView() {
        List<Object> before = state();
        for (String text : List.of(
                "RETURN EXISTS { INSERT (:W) }",
                "RETURN VALUE { MATCH (a) SET a.n = 0 RETURN count(*) }",
                "MATCH (a) RETURN 1 AS n UNION INSERT (:W) RETURN 2 AS n",
                "WITH gone AS (DELETE FROM t RETURNING id) SELECT * FROM gone",
                "CREATE VIEW w AS DELETE FROM t RETURNING id",
                "DELETE FROM v")) {
            assertThat(run(TOKENS.get("read"), text).statusCode()).as(text).isIn(400, 403);
        }
        assertThat(state()).isEqualTo(before);
    }

    @Test
    void thoseAreAllTheKindsOfStatement() {
        Set<Class<?>> tried = new HashSet<>();
        Stream.concat(READS.stream(), WRITES.stream())
                .forEach(text -> QueryParser.parse(text)
                        .forEach(parsed -> tried.add(parsed.statement().getClass())));
        assertThat(Stream.of(Statement.class, TableStatement.class)
                        .<Class<?>>flatMap(kind -> Stream.of(kind.getPermittedSubclasses()))
                        .filter(Class::isRecord))
                .allMatch(tried::contains);
    }

    @Test
    void readOnlyAccessIsRefusedTheSameCallsEmbeddedAndThroughTheClient() {
        Settings readOnly = Settings.DEFAULT.withReadOnly(true);
        Endpoint asAdmin = new Endpoint(server.server.urls().get(0), Token.of(TestServer.TOKEN, "the test"));
        for (Pergola opened : List.of(
                Pergola.open(server.folder, readOnly),
                server.client(TOKENS.get("read")),
                PergolaClient.connect(asAdmin, readOnly))) {
            try (Pergola reader = opened;
                    Session session = reader.session();
                    ReadSession snapshot = reader.graph().readSession()) {
                List<Object> before = state();
                session.execute("START TRANSACTION; MATCH (a) RETURN a");
                for (Runnable write : List.<Runnable>of(
                        () -> session.execute("INSERT (:W)"),
                        () -> snapshot.execute("INSERT (:W)"),
                        () -> reader.queryEach("RETURN 1; INSERT (:W)", Map.of(), QueryOptions.DEFAULT, rows -> {}),
                        () -> reader.graph().createVertex("W", Map.of()),
                        () -> reader.graph().transaction(tx -> tx.createVertex("W", Map.of())),
                        () -> reader.graph().transaction(tx -> tx.execute("INSERT (:W)")),
                        () -> reader.importFiles(ImportRequest.builder()
                                .graph(Path.of("graph.json"))
                                .build()),
                        () -> reader.jobs().start(AlgorithmJob.toProperties("refused")),
                        () -> reader.jobs().remove("done"),
                        () -> reader.operations().repair(),
                        () -> reader.tokens().create(Role.ADMIN, ""))) {
                    TestServer.assertFails("forbidden", write::run);
                }
                assertThat(state()).isEqualTo(before);
            }
        }
    }

    @Test
    void onlyAnAdminSteersARepair() {
        database.operations().repair("still", Progress.NONE);
        assertProblem(call(TOKENS.get("write"), "POST", "~/jobs/repair%20still/cancel", null), 403, "forbidden");
        assertThat(call(TOKENS.get("admin"), "POST", "~/jobs/repair%20still/cancel", null)
                        .statusCode())
                .isEqualTo(200);
        assertProblem(call(TOKENS.get("admin"), "POST", "~/jobs/repair%20still/resume", null), 400, "invalid_argument");
    }

    private static Stream<MatchResult> routes() {
        return ROUTES.lines()
                .map(line -> ROUTE.matcher(line).results().findFirst().orElseThrow());
    }

    private static String filled(String path, String token) {
        String name = "n" + NAMES.incrementAndGet();
        return Pattern.compile("\\$\\w+")
                .matcher(path)
                .replaceAll(word -> String.valueOf(
                        switch (word.group()) {
                            case "$vertex" ->
                                database.graph().createVertex("A", Map.of()).id();
                            case "$edge" ->
                                database.graph()
                                        .createEdge(1, "TO", 2, Map.of("km", 5))
                                        .id();
                            case "$token" ->
                                database.tokens().create(Role.READ, "").token().id();
                            case "$transaction" ->
                                json(call(token, "POST", "~/graphs/main/transactions", null)
                                                .body())
                                        .get("id")
                                        .asText();
                            case "$steps" ->
                                call(
                                                token,
                                                "POST",
                                                "~/query",
                                                "{\"query\": \"RETURN 1; RETURN 2\", \"stepwise\": true}")
                                        .headers()
                                        .firstValue("Pergola-Next")
                                        .orElseThrow();
                            case "$graph" -> {
                                database.execute("CREATE GRAPH " + name);
                                yield name;
                            }
                            default -> name;
                        }));
    }

    private static void assertAsDescribed(HttpResponse<String> reply, String body) {
        HttpRequest sent = reply.request();
        SimpleRequest.Builder request =
                new SimpleRequest.Builder(sent.method(), sent.uri().getRawPath());
        sent.headers().map().forEach(request::withHeader);
        for (String parameter : sent.uri().getQuery() == null
                ? new String[0]
                : sent.uri().getQuery().split("&", -1)) {
            request.withQueryParam(parameter.split("=", -1)[0], parameter.split("=", -1)[1]);
        }
        SimpleResponse response = new SimpleResponse.Builder(reply.statusCode())
                .withContentType(reply.headers().firstValue("Content-Type").orElseThrow())
                .withBody(reply.body())
                .build();
        assertThat(validator
                        .validate(
                                body == null
                                        ? request.build()
                                        : request.withBody(body).build(),
                                response)
                        .getMessages())
                .isEmpty();
    }

    /** All that a statement could change. Sequence numbers would not do: dropping an index goes on committing for a while. */
    private static List<Object> state() {
        Stream<String> tables =
                database.execute("SHOW TABLES").rows().stream().map(table -> "SELECT * FROM " + table.get("name"));
        return Stream.concat(
                        tables,
                        Stream.of(
                                "SHOW GRAPHS",
                                "SHOW VIEWS",
                                "SHOW INDEXES",
                                "SHOW PROPERTY GRAPHS",
                                "MATCH (a) RETURN a",
                                "MATCH ()-[e]->() RETURN e"))
                .<Object>map(text -> database.execute(text).rows())
                .toList();
    }

    private static HttpResponse<String> run(String token, String text) {
        return call(
                token,
                "POST",
                "~/query",
                TestServer.JSON.valueToTree(Map.of("query", text)).toString());
    }

    private static HttpResponse<String> call(String token, String method, String path, String body) {
        return send(server.request(token, method, path, body));
    }
}
