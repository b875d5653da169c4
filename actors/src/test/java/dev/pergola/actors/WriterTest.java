package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static dev.pergola.actors.Fixture.await;
import static dev.pergola.actors.Fixture.numbers;
import static dev.pergola.actors.Fixture.within;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.AsyncRows;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class WriterTest {
    private static final String INSERT = "INSERT (:Item)";

    @TempDir
    Path folder;

    @Test
    void writersThatAllConflictEachSucceedAsIfAlone() {
        String takeNextNumber = "MATCH (n:Item) RETURN count(n) AS taken NEXT INSERT (:Item {id: taken}) RETURN taken";
        try (Fixture fixture = new Fixture(folder)) {
            List<CompletableFuture<Result>> writes = new ArrayList<>();
            for (int i = 0; i < 100; i++) {
                writes.add(fixture.start(takeNextNumber, QueryOptions.DEFAULT));
                writes.add(
                        CompletableFuture.supplyAsync(() -> fixture.db.execute(takeNextNumber), Background.UNBOUNDED));
            }

            assertThat(writes.stream()
                            .map(write -> write.join().single().getLong(0))
                            .sorted())
                    .isEqualTo(numbers(200));
            assertThat(fixture.db.execute("MATCH (n:Item) RETURN n.id ORDER BY n.id").rows().stream()
                            .map(row -> row.getLong(0)))
                    .isEqualTo(numbers(200));
        }
    }

    @Test
    void aRejectedCommitDoesNotFailOthersInItsGroup() throws Exception {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute("CREATE UNIQUE INDEX item_id ON VERTEX Item (id); INSERT (:Item {id: 0})");
            Runnable release = fixture.holdTheTurn();
            List<CompletableFuture<Result>> writes = Stream.of(1, 1, 2, 3)
                    .map(id -> fixture.start("INSERT (:Item {id: " + id + "})", QueryOptions.DEFAULT))
                    .toList();
            await(() -> fixture.waitingCommits() == 4);
            release.run();

            assertThat(writes.stream().map(WriterTest::codeOf))
                    .containsExactlyInAnyOrder("ok", "ok", "ok", "unique_violation");
            assertThat(fixture.count("Item")).isEqualTo(4);
        }
    }

    @Test
    void pastTheQueuesBoundACommitIsOverloadedAndReadsGoOn() throws Exception {
        try (Fixture fixture = new Fixture(folder, Fixture.SETTINGS.withMaxWaitingCommits(3))) {
            fixture.db.execute(INSERT);
            Runnable release = fixture.holdTheTurn();
            List<CompletableFuture<Result>> waiting = Stream.generate(() -> fixture.start(INSERT, QueryOptions.DEFAULT))
                    .limit(3)
                    .toList();
            await(() -> fixture.waitingCommits() == 3);

            assertThat(assertFails("overloaded", () -> fixture.db.execute(INSERT))
                            .retryable())
                    .isTrue();
            assertThat(fixture.count("Item")).isOne();

            release.run();
            waiting.forEach(CompletableFuture::join);
            assertThat(fixture.count("Item")).isEqualTo(4);
        }
    }

    @Test
    void aTextThatHasWrittenIsNotRetryable() throws Exception {
        try (Fixture fixture = new Fixture(folder, Fixture.SETTINGS.withMaxWaitingCommits(1))) {
            fixture.db.execute("CREATE GRAPH main; CREATE GRAPH other");
            Runnable release = fixture.holdTheTurn();
            CompletableFuture<?> waiting = fixture.start(INSERT, QueryOptions.DEFAULT);
            await(() -> fixture.waitingCommits() == 1);

            assertThat(assertFails("overloaded", () -> fixture.db.execute("RETURN 1; " + INSERT))
                            .retryable())
                    .isTrue();
            assertThat(assertFails("overloaded", () -> fixture.db.execute("USE other INSERT (); " + INSERT))
                            .retryable())
                    .isFalse();

            release.run();
            waiting.join();
        }
    }

    @Test
    void aCommitThatTimesOutWhileWaitingIsNeverApplied() {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute(INSERT);
            Runnable release = fixture.holdTheTurn();

            assertFails("timeout", () -> fixture.db.query("INSERT (n:Item) RETURN n", Map.of(), within(50)));
            assertFails("timeout", fixture.start(INSERT, within(50))::join);

            release.run();
            fixture.db.execute(INSERT);
            assertThat(fixture.count("Item")).isEqualTo(2);
        }
    }

    @Test
    void aCommitThatRacesItsCancellationIsReportedAsWhatHappened() {
        Random random = new Random(7);
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute(INSERT);
            long acknowledged = 1;
            for (int i = 0; i < 300; i++) {
                AsyncRows rows = fixture.db.queryAsync(INSERT, Map.of(), QueryOptions.DEFAULT);
                CompletableFuture<?> reply = rows.next().toCompletableFuture();
                LockSupport.parkNanos(random.nextInt(4) == 0 ? 0 : random.nextInt(500_000));
                rows.close();
                String code = codeOf(reply);
                assertThat(code).isIn("ok", "cancelled");
                acknowledged += code.equals("ok") ? 1 : 0;
            }
            fixture.db.execute(INSERT);

            assertThat(fixture.count("Item")).isEqualTo(acknowledged + 1);
        }
    }

    @Test
    void closingKeepsExactlyTheCommitsThatItAcknowledged() {
        List<CompletableFuture<Result>> writes;
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute(INSERT);
            writes = Stream.generate(() -> fixture.start(INSERT, QueryOptions.DEFAULT))
                    .limit(500)
                    .toList();
            writes.get(0).join();
        }
        List<String> codes = writes.stream().map(WriterTest::codeOf).toList();

        assertThat(codes).isSubsetOf("ok", "database_closed");
        try (Fixture reopened = new Fixture(folder)) {
            assertThat(reopened.count("Item"))
                    .isEqualTo(1 + codes.stream().filter("ok"::equals).count());
        }
    }

    @Test
    void anIndexIsFilledBetweenCommitsAndCoversThem() {
        try (Fixture fixture = new Fixture(folder)) {
            fixture.addItems(10_000);
            CompletableFuture<Result> index =
                    fixture.start("CREATE UNIQUE INDEX item_id ON VERTEX Item (id)", QueryOptions.DEFAULT);
            long last = 9_999;
            do {
                fixture.db.execute("INSERT (:Item {id: $id})", Map.of("id", ++last));
            } while (!index.isDone());
            index.join();

            for (long id : List.of(0L, 9_999L, 10_000L, last)) {
                assertFails("unique_violation", () -> fixture.db.execute("INSERT (:Item {id: $id})", Map.of("id", id)));
            }
        }
    }

    @Test
    void anIndexThatFailsLeavesNothingBehind() {
        String create = "CREATE UNIQUE INDEX item_id ON VERTEX Item (id)";
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.execute("INSERT (:Item {id: 1}), (:Item {id: 1})");

            assertFails("unique_violation", () -> fixture.db.execute(create));

            fixture.db.execute("INSERT (:Item {id: 1}); CREATE INDEX item_id ON VERTEX Item (id)");
            assertFails("already_exists", () -> fixture.db.execute(create));
            fixture.db.execute("CREATE INDEX IF NOT EXISTS item_id ON VERTEX Item (id)");
        }
    }

    private static String codeOf(CompletableFuture<?> call) {
        return call.handle((result, error) -> error == null ? "ok" : ((PergolaException) error).code())
                .join();
    }
}
