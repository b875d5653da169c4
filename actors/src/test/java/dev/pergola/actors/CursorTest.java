package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static dev.pergola.actors.Fixture.await;
import static dev.pergola.actors.Fixture.numbers;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.AsyncRows;
import dev.pergola.QueryOptions;
import dev.pergola.ResultBatch;
import dev.pergola.Row;
import dev.pergola.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.pekko.stream.javadsl.Sink;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class CursorTest {
    /** Far more rows than a cursor computes ahead. */
    private static final String PAIRS = "MATCH (a:Item), (b:Item) RETURN a.id, b.id";

    @TempDir
    Path folder;

    @Test
    void finishesOnTheOldGraphAcrossCommitsAndACompaction() throws Exception {
        int items = 12_000;
        try (Fixture first = new Fixture(folder)) {
            first.addItems(items);
        }
        // Without a cache, every page is read through the cursor's own view of LevelDB.
        try (Fixture fixture = new Fixture(folder, Fixture.SETTINGS.withCacheBytes(0));
                Rows rows = fixture.db.query("MATCH (n:Item) RETURN n.id")) {
            assertThat(rows.next()).isTrue();
            List<Long> seen = new ArrayList<>(List.of(rows.getLong(0)));
            assertThat(fixture.inside().runningQueries()).isOne();

            Random random = new Random(1);
            Set<String> tablesSeen = new HashSet<>();
            byte[] noise = new byte[1 << 20];
            long firstCommit =
                    fixture.db.execute("INSERT (:Item {id: -1})").summary().sequence();
            await(() -> {
                random.nextBytes(noise);
                fixture.db.execute("INSERT (:Item {id: -1})-[:HAS {noise: $noise}]->()", Map.of("noise", noise));
                return hasCompacted(tablesSeen);
            });

            rows.toList().forEach(row -> seen.add(row.getLong(0)));
            assertThat(seen.stream().sorted().toList()).isEqualTo(numbers(items));
            assertThat(rows.summary().sequence()).isLessThan(firstCommit);
            assertThat(fixture.count("Item")).isGreaterThan(items);
            fixture.awaitNothingHeld();
        }
    }

    @Test
    void anAbandonedCursorLosesItsSnapshotAndSaysSo() throws Exception {
        try (Fixture fixture = new Fixture(folder, Fixture.SETTINGS.withIdleLimit(Duration.ofMillis(50)))) {
            fixture.addItems(1000);
            Rows rows = fixture.db.query(PAIRS);
            assertThat(rows.next()).isTrue();

            fixture.awaitNothingHeld();

            assertThat(assertFails("timeout", rows::toList)).hasMessageContaining("idleLimit");
            assertFails("timeout", rows::next);
            assertFails("invalid_argument", rows::summary);
        }
    }

    @Test
    void aClosedCursorFreesItsSnapshotAndNeverLooksComplete() throws Exception {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.addItems(1000);
            Rows rows = fixture.db.query(PAIRS);
            await(() -> fixture.inside().leasesHeld() == 1);

            rows.close();

            assertFails("cancelled", rows::next);
            fixture.awaitNothingHeld();
        }
    }

    @Test
    void closingTheDatabaseEndsAnOpenCursorWithAnError() {
        Rows rows;
        try (Fixture fixture = new Fixture(folder)) {
            fixture.addItems(1000);
            rows = fixture.db.query(PAIRS);
        }
        assertFails("database_closed", rows::toList);
    }

    @Test
    void waitingForASlowReaderIsNotPartOfTheTimeout() throws Exception {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.addItems(100);
            fixture.db.execute(PAIRS);
            try (Rows rows = fixture.db.query(PAIRS, Map.of(), Fixture.within(400))) {
                Thread.sleep(450);
                assertThat(rows.toList()).hasSize(10_000);
            }
        }
    }

    @Test
    void refusesCursorsPastTheLimitUntilOneCloses() throws Exception {
        try (Fixture fixture = new Fixture(folder, Fixture.SETTINGS.withMaxRunningQueries(1))) {
            fixture.addItems(1000);
            try (Rows only = fixture.db.query(PAIRS)) {
                assertThat(assertFails("overloaded", () -> fixture.db.query(PAIRS))
                                .retryable())
                        .isTrue();
                assertThat(only.next()).isTrue();
            }
            await(() -> fixture.inside().runningQueries() == 0);
            fixture.db.query(PAIRS).close();
        }
    }

    @Test
    void anAsyncCursorGivesColumnsFirstAndTheSummaryLast() {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.addItems(100);
            List<ResultBatch> batches = new ArrayList<>();
            try (AsyncRows rows = fixture.db.queryAsync(PAIRS, Map.of(), QueryOptions.DEFAULT)) {
                do {
                    batches.add(rows.next().toCompletableFuture().join());
                } while (!batches.get(batches.size() - 1).isLast());
                assertFails("invalid_argument", rows.next().toCompletableFuture()::join);
            }

            assertThat(batches).hasSizeGreaterThan(1);
            assertThat(batches.get(0).columns()).containsExactly("a.id", "b.id");
            assertThat(batches.get(batches.size() - 1).summary().counters().rows())
                    .isEqualTo(10_000);
            assertThat(batches.stream()
                            .flatMap(batch -> batch.rows().stream())
                            .map(row -> 100 * row.getLong(0) + row.getLong(1))
                            .sorted()
                            .toList())
                    .isEqualTo(numbers(10_000));
        }
    }

    @Test
    void aSourceRunsOnDemandAndCancellingItFreesTheQuery() throws Exception {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.addItems(1000);
            List<Row> some = fixture.db.stream("MATCH (a:Item), (b:Item), (c:Item) RETURN a.id, c.id", Map.of())
                    .mapConcat(ResultBatch::rows)
                    .take(5000)
                    .runWith(Sink.seq(), Fixture.SETTINGS.actorSystem())
                    .toCompletableFuture()
                    .join();

            assertThat(some).hasSize(5000);
            fixture.awaitNothingHeld();
            assertFails(
                    "syntax_error",
                    fixture.db.stream("MATCH (", Map.of())
                            .runWith(Sink.seq(), Fixture.SETTINGS.actorSystem())
                            .toCompletableFuture()::join);
        }
    }

    @Test
    void aRowSaysWhatIsWrongWithARead() {
        try (Fixture fixture = new Fixture(folder);
                Rows rows = fixture.db.query("RETURN 7 AS n, 'x' AS t, NULL AS nothing")) {
            assertFails("invalid_argument", () -> rows.get(0));
            assertThat(rows.next()).isTrue();
            Row row = rows.row();
            assertThat(rows.next()).isFalse();

            assertThat(row.values()).containsExactly(7L, "x", null);
            assertThat(row.getDouble("n")).isEqualTo(7);
            assertThat(row.getString("nothing")).isNull();
            assertThat(assertFails("type_error", () -> row.getLong("t"))).hasMessageContaining("'t' is text");
            assertFails("type_error", () -> row.getLong("nothing"));
            assertThat(assertFails("invalid_argument", () -> row.get("N"))).hasMessageContaining("[n, t, nothing]");
            assertFails("invalid_argument", () -> row.get(3));
        }
    }

    /** Only a compaction deletes a table file. */
    private boolean hasCompacted(Set<String> tablesSeen) throws IOException {
        try (Stream<Path> graphs = Files.list(folder.resolve("graphs"));
                Stream<Path> files = Files.list(graphs.findFirst().orElseThrow())) {
            Set<String> tables = files.map(Path::toString)
                    .filter(name -> name.endsWith(".sst"))
                    .collect(Collectors.toSet());
            tablesSeen.addAll(tables);
            return !tables.containsAll(tablesSeen);
        }
    }
}
