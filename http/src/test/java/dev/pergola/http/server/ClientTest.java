package dev.pergola.http.server;

import static dev.pergola.http.server.TestServer.assertFails;
import static dev.pergola.http.server.TestServer.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Route;
import dev.pergola.RouteOptions;
import dev.pergola.Rows;
import dev.pergola.Session;
import dev.pergola.access.NewToken;
import dev.pergola.access.Role;
import dev.pergola.actors.Background;
import dev.pergola.http.client.PergolaClient;
import dev.pergola.operations.Activity;
import dev.pergola.operations.AlgorithmJob;
import dev.pergola.operations.JobState;
import dev.pergola.operations.JobStatus;
import dev.pergola.query.path.Heading;
import dev.pergola.read.Read;
import dev.pergola.write.Batch;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the suites of the embedded API do not try: values on the wire, lost replies, cancelling from afar, odd names. */
class ClientTest {
    private static final QueryOptions ONCE = QueryOptions.DEFAULT.withRequestId("once");

    @TempDir
    Path folder;

    private TestServer server;
    private Pergola local;
    private Pergola remote;

    @BeforeEach
    void serve() {
        server = new TestServer(folder.resolve("db"));
        local = Pergola.open(folder.resolve("db"));
        remote = server.client();
    }

    @AfterEach
    void stop() {
        remote.close();
        server.close();
        local.close();
    }

    @Test
    void everyKindOfValueArrivesAsTheEmbeddedDatabaseGivesIt() {
        Object deep = Instant.EPOCH;
        for (int level = 0; level < 200; level++) {
            deep = List.of(deep);
        }
        List<Object> values = Arrays.asList(
                null,
                true,
                Long.MIN_VALUE,
                2.0,
                -0.0,
                Double.NaN,
                Double.NEGATIVE_INFINITY,
                1e300,
                "NaN",
                "a\n\"\0😀",
                Instant.parse("1969-07-20T20:17:40.123456789Z"),
                LocalDate.of(2024, 2, 29),
                new BigDecimal("19.90"),
                new byte[] {0, -1},
                List.of(),
                Map.of("$blob", "text"),
                Map.of("$vertex", 1),
                Map.of("$$x", Map.of()),
                Map.of("id", 1, "labels", List.of()),
                deep);
        for (Object value : values) {
            Map<String, Object> parameters = Collections.singletonMap("x", value);
            long id = remote.graph()
                    .createVertex("A", Collections.singletonMap("$x", value))
                    .id();
            remote.graph().createEdge(id, "TO", id, parameters);
            String text = "MATCH p = (a)-[e]->() WHERE element_id(a) = " + id + " RETURN $x, a, e, p, [a, {edge: e}]";
            List<Object> expected = local.execute(text, parameters).single().values();
            assertThat(remote.execute(text, parameters).single().values()).isEqualTo(expected);
            try (Rows rows = remote.query(text, parameters)) {
                assertThat(rows.toList().get(0).values()).isEqualTo(expected);
                assertThat(rows.summary().counters().rows()).isOne();
            }
            assertThat(local.graph().vertex(id).orElseThrow().properties().get("$x"))
                    .isEqualTo(expected.get(0));
        }
        assertFails("type_error", () -> remote.execute("RETURN $x", Map.of("x", new Object())));
    }

    @Test
    void weightedPathsJobsAndAStreamAreTheSameToo() {
        remote.execute("INSERT (a)-[:TO {km: 2}]->(b)-[:TO {km: 0.5}]->(c), (a)-[:TO {km: 9}]->(c)");
        List<Route> routes = List.of(new Route(1, 3), new Route(3, 1));
        RouteOptions byKm = RouteOptions.byProperty("km").withLabels("TO");
        for (RouteOptions options : List.of(
                byKm,
                byKm.withMaxHops(1),
                byKm.withMaxCost(2),
                byKm.withHeading(Heading.EITHER).withMaxCost(Double.POSITIVE_INFINITY))) {
            assertThat(remote.graph().weightedShortestPaths(routes, options))
                    .isEqualTo(local.graph().weightedShortestPaths(routes, options));
        }
        assertFails("weight_missing", () -> remote.graph().weightedShortestPath(1, 3, RouteOptions.byProperty("time")));
        assertFails(
                "invalid_argument",
                () -> remote.graph().weightedShortestPath(1, 3, RouteOptions.byFunction(edge -> 1)));

        remote.jobs().start(AlgorithmJob.toTable("a:b", "ranks").with("rank", "pagerank", Map.of("iterations", 3)), 1);
        assertThat(remote.jobs().await("a:b").state()).isEqualTo(JobState.PAUSED);
        remote.jobs().resume("a:b");
        assertThat(remote.jobs().await("a:b"))
                .isEqualTo(local.jobs().status("a:b"))
                .matches(JobStatus::isComplete);
        assertThat(remote.jobs().list()).isEqualTo(local.jobs().list());
        remote.jobs().remove("a:b");
        assertFails("not_found", () -> remote.jobs().await("a:b"));

        try (Rows rows =
                remote.query("FOR a IN $n FOR b IN $n FILTER b < 200 RETURN a * 200 + b", TestServer.THOUSAND)) {
            assertThat(rows.toList().stream().mapToLong(row -> row.getLong(0)).toArray())
                    .isEqualTo(LongStream.range(0, 200_000).toArray());
        }
    }

    @Test
    void aWriteWhoseReplyIsLostIsSentAgainOnlyUnderItsRequestId() throws IOException {
        try (LossyLink link = new LossyLink(server.server.address());
                Pergola lossy =
                        PergolaClient.connect("http://127.0.0.1:" + link.port() + "/v1/db/db", TestServer.TOKEN);
                Session session = lossy.session()) {
            link.losses.set(1);
            assertThat(assertFails("commit_outcome_unknown", () -> lossy.execute("INSERT (:A)"))
                            .retryable())
                    .isFalse();
            link.losses.set(1);
            assertFails("commit_outcome_unknown", () -> lossy.graph().createVertex("A", Map.of()));
            link.losses.set(2);
            assertThat(lossy.execute("INSERT (:A)", Map.of(), ONCE).summary().replayed())
                    .isTrue();
            Batch batch = new Batch();
            batch.createVertex("A", Map.of());
            link.losses.set(1);
            assertThat(lossy.graph().apply(batch, ONCE.withRequestId("batch")).replayed())
                    .isTrue();
            link.losses.set(1);
            assertThat(lossy.execute("MATCH (a:A) RETURN count(a)").single().getLong(0))
                    .isEqualTo(4);

            session.execute("START TRANSACTION");
            link.losses.set(1);
            assertFails("io_error", () -> session.execute("INSERT (:A)"));
            assertThat(session.state()).isEqualTo(Session.State.FAILED);
            assertFails("invalid_transaction_state", () -> session.execute("INSERT (:A)"));
            assertFails("invalid_transaction_state", () -> session.execute("COMMIT"));
            assertThat(session.execute("MATCH (a:A) RETURN count(a)").single().getLong(0))
                    .isEqualTo(4);
            await(
                    "the server has rolled back",
                    () -> local.operations().activity().sessions() == 0);
        }
    }

    @Test
    void aWriteThatIsRefusedWhenItIsSentAgainMayHaveBeenCommitted() throws IOException {
        NewToken writer = local.tokens().create(Role.WRITE, "");
        try (LossyLink link = new LossyLink(server.server.address());
                Pergola lossy =
                        PergolaClient.connect("http://127.0.0.1:" + link.port() + "/v1/db/db", writer.secret())) {
            link.atLoss = () -> local.tokens().revoke(writer.token().id());
            link.losses.set(1);

            assertThat(assertFails("commit_outcome_unknown", () -> lossy.execute("INSERT (:A)", Map.of(), ONCE)))
                    .hasMessageContaining("unauthorized");
            assertThat(local.graph().count(Read.vertices())).isOne();
        }
    }

    @Test
    void anInterruptCancelsAWriteOnTheServerAndTellsThatNothingWasWritten() {
        String endless = TestServer.ENDLESS + "FILTER a + b + c + d < 0 INSERT (:A)";
        try (Session session = remote.session()) {
            for (String text : List.of(endless, "START TRANSACTION; " + endless)) {
                Thread caller = Thread.currentThread();
                Background.UNBOUNDED.execute(() -> {
                    await("it runs", () -> local.operations().activity().queries() == 1);
                    caller.interrupt();
                });
                assertFails("cancelled", () -> session.execute(text, TestServer.THOUSAND));
                assertThat(Thread.interrupted()).isTrue();
                await("it has ended", () -> local.operations().activity().equals(new Activity(0, 0, 0)));
            }
            assertThat(session.state()).isEqualTo(Session.State.FAILED);
            session.execute("ROLLBACK");
            assertThat(session.state()).isEqualTo(Session.State.AUTO_COMMIT);
        }
    }

    @Test
    void closingTheClientEndsWhatItHoldsOnTheServer() {
        remote.execute("INSERT ()");
        remote.graph().readSession();
        remote.graph().begin();
        Rows rows = remote.query(TestServer.ENDLESS + "RETURN a", TestServer.THOUSAND);
        assertThat(local.operations().activity())
                .extracting(Activity::queries, Activity::sessions)
                .containsExactly(1L, 2L);
        remote.close();
        assertFails("database_closed", rows::toList);
        assertFails("database_closed", remote::graphs);
        await("nothing is held", () -> local.operations().activity().equals(new Activity(0, 0, 0)));
    }

    @Test
    void noNameReachesOutsideItsFolderOrIntoAStatement() throws IOException {
        List<String> names = List.of(
                "..",
                "../../outside",
                folder.resolve("absolute").toString(),
                "-",
                "a\"; DROP GRAPH main; --",
                "ü +%2F?#");
        remote.execute("INSERT ()");
        for (String name : names) {
            String encoded = URLEncoder.encode(name, UTF_8);
            assertThat(server.call("PUT", "~/graphs/-?graph=" + encoded, null).statusCode())
                    .isEqualTo(200);
            remote.graph(name).createVertex("A", Map.of("in", name));
            assertThat(local.graph(name).list(Read.vertices()).get(0).properties())
                    .containsEntry("in", name);
            assertThat(server.call("GET", "/v1/db/" + encoded + "/graphs", null).statusCode())
                    .isEqualTo(404);
            assertThat(server.call("GET", "/api/" + encoded + "%2Fsettings.conf", null)
                            .statusCode())
                    .isEqualTo(404);
        }
        assertThat(remote.graphs()).hasSize(names.size() + 1);
        assertThat(folder.toFile().list()).containsExactly("db");
        assertThat(folder.resolve("db/graphs").toFile().list()).allMatch(name -> name.matches("\\d+"));
    }
}
