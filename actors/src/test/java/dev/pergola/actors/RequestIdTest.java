package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.BatchResult;
import dev.pergola.Graph;
import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.read.Read;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.write.Batch;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class RequestIdTest {
    private static final String TEXT = "INSERT (:Item {data: $data}); INSERT (n:Item {x: $x}) RETURN n";
    private static final QueryOptions ONCE = QueryOptions.DEFAULT.withRequestId("once");

    @TempDir
    Path folder;

    /** Commits a request, says so, and waits to be killed. */
    public static void main(String[] folder) throws IOException {
        Pergola.open(Path.of(folder[0])).execute(TEXT, parameters("a", "b"), ONCE);
        System.out.println("committed");
        System.exit(System.in.read());
    }

    @Test
    void aReplayGivesTheFirstCountsWhateverTheOrderOfItsMaps() {
        try (Fixture fixture = new Fixture(folder)) {
            Result first = fixture.db.execute(TEXT, parameters("a", "b"), ONCE);
            fixture.db.execute("MATCH (n) DELETE n");
            Result again = fixture.db
                    .executeAsync(TEXT, parameters("b", "a"), ONCE)
                    .toCompletableFuture()
                    .join();

            assertThat(List.of(first.summary().replayed(), again.summary().replayed()))
                    .containsExactly(false, true);
            assertThat(first.rows()).hasSize(1);
            assertThat(again.changes()).isEqualTo(first.changes()).isEqualTo(new ChangeCounts(2, 0, 0, 0, 0, 0));
            assertThat(again.summary().sequence()).isEqualTo(first.summary().sequence());
            assertThat(fixture.count("Item")).isZero();
            assertFails("request_conflict", () -> fixture.db.execute(TEXT, parameters("a", "c"), ONCE));
            assertFails("request_conflict", () -> fixture.db.execute("RETURN 1", Map.of(), ONCE));
            assertFails("request_conflict", () -> fixture.db.graph().apply(new Batch(), ONCE));
        }
    }

    @Test
    void aRequestIsOneTransactionAndOnlyItsCommitUsesTheId() {
        try (Fixture fixture = new Fixture(folder)) {
            Function<String, Result> send = text -> fixture.db.execute(text, Map.of(), ONCE);
            assertFails("arithmetic_error", () -> send.apply("INSERT (:Item); RETURN 1 / 0"));
            for (String text : List.of(
                    "INSERT (:Item); CREATE GRAPH g",
                    "START TRANSACTION; INSERT (:Item)",
                    "INSERT (:Item); START TRANSACTION; COMMIT",
                    "START TRANSACTION; INSERT (:Item); COMMIT; INSERT (:Item)")) {
                assertFails("invalid_transaction_state", () -> send.apply(text));
            }
            assertFails("invalid_argument", () -> fixture.db.execute("INSERT ()", Map.of(), ONCE.withRequestId("")));
            assertThat(send.apply("START TRANSACTION; INSERT (:Item); ROLLBACK").changes())
                    .isEqualTo(ChangeCounts.NONE);
            assertThat(send.apply("RETURN 1").rows()).hasSize(1);
            assertThat(fixture.count("Item")).isZero();

            String deleteAll = "USE main; START TRANSACTION; MATCH (n) DELETE n; COMMIT";
            assertThat(send.apply(deleteAll).changes()).isEqualTo(ChangeCounts.NONE);
            fixture.db.execute("INSERT (:Item)");
            assertThat(send.apply(deleteAll).summary().replayed()).isTrue();
            assertThat(fixture.count("Item")).isOne();
        }
    }

    @Test
    void aBatchIsReplayedWithItsIdsAfterReopening() {
        Function<Integer, Batch> pair = weight -> {
            Batch batch = new Batch();
            batch.createEdge(
                    batch.createVertex("A", Map.of()),
                    "TO",
                    batch.createVertex("B", Map.of()),
                    Map.of("weight", weight));
            return batch;
        };
        BatchResult first;
        try (Fixture fixture = new Fixture(folder)) {
            first = fixture.db.graph().apply(pair.apply(1), ONCE);
        }
        try (Fixture fixture = new Fixture(folder)) {
            Graph graph = fixture.db.graph("main");
            BatchResult again = graph.apply(pair.apply(1), ONCE);

            assertThat(again.replayed()).isTrue();
            assertThat(again.ids()).isEqualTo(first.ids()).hasSize(3);
            assertThat(again.versions()).containsExactly(1L, 1L, 1L);
            assertThat(graph.count(Read.edges())).isOne();
            assertFails("request_conflict", () -> graph.apply(pair.apply(2), ONCE));
            assertFails("invalid_transaction_state", () -> graph.transaction(tx -> tx.apply(pair.apply(1), ONCE)));
            assertFails("invalid_argument", () -> graph.with(ONCE));
        }
    }

    @Test
    void aRequestIsReplayedAfterItsProcessWasKilled() throws Exception {
        assertThat(ChildProcess.firstLineBeforeKill(RequestIdTest.class, folder))
                .isEqualTo("committed");
        try (Fixture fixture = new Fixture(folder)) {
            assertThat(fixture.db
                            .execute(TEXT, parameters("a", "b"), ONCE)
                            .summary()
                            .replayed())
                    .isTrue();
            assertThat(fixture.count("Item")).isEqualTo(2);
            fixture.assertSound();
        }
    }

    private static Map<String, Object> parameters(String firstKey, String secondKey) {
        Map<String, Object> nested = new LinkedHashMap<>();
        nested.put(firstKey, firstKey);
        nested.put(secondKey, secondKey);
        Map<String, Object> parameters = new TreeMap<>(
                firstKey.equals("a") ? Comparator.<String>naturalOrder() : Comparator.<String>reverseOrder());
        parameters.putAll(Map.of("data", List.of(nested), "x", 1));
        return parameters;
    }
}
