package dev.pergola.http.server;

import static dev.pergola.http.server.TestServer.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.Graph;
import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.ReadSession;
import dev.pergola.Route;
import dev.pergola.RouteOptions;
import dev.pergola.operations.AlgorithmJob;
import dev.pergola.operations.Progress;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.read.Read;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Callers that ask for no limit at all, on a hub with ten spokes. */
class CeilingTest {
    private static final QueryOptions GREEDY = QueryOptions.DEFAULT
            .withoutTimeout()
            .withLimit(Limit.EXPANDED_EDGES, Budget.UNLIMITED)
            .withLimit(Limit.ROWS, Budget.UNLIMITED);
    private static final String TEN_EDGES = "MATCH (:Hub)-[e]->(s) RETURN sum(e.km + s.n);";

    @TempDir
    Path root;

    @Test
    void theStatementsOfATextShareTheWork() {
        under("maxExpandedEdges", 30, db -> {
            long each = db.execute(TEN_EDGES).summary().counters().expandedEdges();
            assertThat(each).isEqualTo(10);
            db.execute(TEN_EDGES.repeat(3) + "RETURN 1", Map.of(), GREEDY);

            String tooMuch = "INSERT (:Lost);" + TEN_EDGES.repeat(4);
            assertThat(assertFails("budget_exceeded", () -> db.execute(TEN_EDGES.repeat(4), Map.of(), GREEDY)))
                    .hasMessageContainingAll("Statement 4 of 4", "ceiling");
            assertFails(
                    "budget_exceeded", () -> db.execute("START TRANSACTION;" + tooMuch + "COMMIT", Map.of(), GREEDY));
            assertFails("budget_exceeded", () -> db.execute(tooMuch, Map.of(), GREEDY.withRequestId("once")));
            assertThat(db.execute("MATCH (n:Lost) RETURN n").rows()).isEmpty();

            RouteOptions byKm = RouteOptions.byProperty("km").withQueryOptions(GREEDY);
            Route toSpoke = new Route(1, 11);
            assertThat(db.graph().weightedShortestPaths(List.of(toSpoke), byKm).get(0))
                    .isPresent();
            assertFails(
                    "budget_exceeded", () -> db.graph().weightedShortestPaths(Collections.nCopies(4, toSpoke), byKm));
        });
    }

    @Test
    void theStatementsOfATextShareTheTime() {
        under("timeoutMs", 400, db -> {
            String brief = "FOR a IN $n FOR b IN $n RETURN sum(a * b);";
            assertThat(assertFails("timeout", () -> db.execute(brief.repeat(2000), TestServer.THOUSAND, GREEDY)))
                    .hasMessageContaining("ceiling");
        });
    }

    @Test
    void typedReadsAndExportsKeepToTheRows() {
        under("maxRows", 5, db -> {
            Graph graph = db.graph().with(GREEDY);
            assertFails("budget_exceeded", () -> graph.list(Read.vertices("Spoke")));
            assertFails("budget_exceeded", () -> graph.transaction(tx -> tx.list(Read.vertices("Spoke"))));
            try (ReadSession session = graph.readSession()) {
                assertFails("budget_exceeded", () -> session.list(Read.vertices("Spoke")));
            }
            assertFails("budget_exceeded", () -> db.export(ExportFormat.JSON, root.resolve("out")));
            assertThat(assertFails(
                            "budget_exceeded",
                            () -> db.execute("RETURN 1; MATCH (s:Spoke) RETURN s", Map.of(), GREEDY)))
                    .hasMessageNotContaining("share");
        });
    }

    @Test
    void anExportKeepsToTheBytes() {
        under("maxBytes", 200, db -> {
            assertThat(assertFails("budget_exceeded", () -> db.export(ExportFormat.JSON, root.resolve("out"))))
                    .hasMessageContaining("maxBytes");
            assertThat(root.resolve("out")).doesNotExist();
        });
    }

    @Test
    void anExportKeepsToTheTime() {
        try (Pergola local = Pergola.open(root.resolve("db"))) {
            local.execute("FOR n IN $n FOR copy IN [1, 2, 3, 4, 5] INSERT (:Filler {n: n})", TestServer.THOUSAND);
        }
        under("timeoutMs", 1, db -> {
            assertThat(assertFails("timeout", () -> db.export(ExportFormat.GRAPHML, root.resolve("out"))))
                    .hasMessageContainingAll("export", "timeoutMs");
            assertThat(root.resolve("out")).doesNotExist();
        });
    }

    @Test
    void waitingForItsClientTakesNoneOfAnExportsTime() throws IOException {
        Budget ceiling = Budget.DEFAULT.with(Limit.TIMEOUT, 700);
        OutputStream slow = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] bytes, int from, int count) {
                long start = System.nanoTime();
                TestServer.await("the ceiling has passed", () -> System.nanoTime() - start > 750_000_000);
            }
        };
        ExportBudget idle = new ExportBudget(slow, Progress.NONE, ceiling, new Timeline());
        ExportBudget writing = new ExportBudget(slow, Progress.NONE, ceiling, new Timeline());
        writing.write(1);

        writing.advanced("Writing", 0.5);
        assertThatThrownBy(() -> idle.advanced("Writing", 0.5)).hasMessageContaining("timeoutMs");
    }

    @Test
    void ofExportsThatArriveTogetherEightRun() throws IOException {
        try (TestServer server = new TestServer(root.resolve("db"));
                Pergola local = Pergola.open(server.folder)) {
            // More than the sockets hold, so that none ends.
            local.execute(
                    "FOR n IN $n INSERT (:Page {text: $text})",
                    Map.of("n", Collections.nCopies(200, 1), "text", "x".repeat(60_000)));
            List<Socket> clients = new ArrayList<>();
            List<String> statuses = new ArrayList<>();
            for (int i = 0; i < 20; i++) {
                clients.add(server.connect(
                        server.rawQuery("HTTP/1.1", "*/*", Map.of()).replace("/query", "/export")));
            }
            for (Socket client : clients) {
                statuses.add(new String(client.getInputStream().readNBytes(12), UTF_8));
            }
            for (Socket client : clients) {
                client.close();
            }
            assertThat(Collections.frequency(statuses, "HTTP/1.1 200")).isEqualTo(8);
            assertThat(Collections.frequency(statuses, "HTTP/1.1 503")).isEqualTo(12);
            TestServer.await(
                    "there is room again",
                    () -> server.call("POST", "~/operations/activity", null).statusCode() == 200);
        }
    }

    @Test
    void aJobKeepsToTheMemory() {
        under("maxMemoryBytes", 1 << 20, db -> {
            db.jobs()
                    .start(AlgorithmJob.toProperties("j")
                            .with("d", "degree", Map.of())
                            .withMaxMemoryBytes(1L << 40));
            assertThat(db.jobs().await("j").result()).containsEntry("maxMemoryBytes", 1L << 20);
        });
    }

    private void under(String limit, int ceiling, Consumer<Pergola> calls) {
        try (TestServer server =
                        new TestServer(TestServer.OPTIONS.with("ceiling." + limit, ceiling), root.resolve("db"));
                Pergola local = Pergola.open(server.folder);
                Pergola client = server.client()) {
            local.execute(
                    "INSERT (h:Hub) FOR n IN [1, 2, 3, 4, 5, 6, 7, 8, 9, 10] INSERT (h)-[:TO {km: n}]->(:Spoke {n: n})");
            calls.accept(client);
        }
    }
}
