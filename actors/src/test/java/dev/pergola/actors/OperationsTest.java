package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static dev.pergola.actors.Fixture.await;
import static org.assertj.core.api.Assertions.assertThat;

import com.typesafe.config.Config;
import com.typesafe.config.ConfigFactory;
import dev.pergola.Backups;
import dev.pergola.Pergola;
import dev.pergola.Settings;
import dev.pergola.actors.journal.Journal;
import dev.pergola.operations.DatabaseCheck;
import dev.pergola.operations.DiskUse;
import dev.pergola.operations.MaintenanceStep;
import dev.pergola.operations.Progress;
import dev.pergola.operations.RepairSummary;
import dev.pergola.storage.check.Damage;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.apache.pekko.actor.ActorSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OperationsTest {
    private static final int EDGES = 1500;

    @TempDir
    Path root;

    @Test
    void twoDatabasesAndAReopenedOneRunJobsInOneHostWithoutTouchingItsJournal() throws Exception {
        // Starting this journal would fail, and so would the jobs.
        Config config = ConfigFactory.load(ConfigFactory.parseString("""
                pekko.persistence.journal.plugin = hosts-own
                pekko.persistence.snapshot-store.plugin = hosts-own
                hosts-own.class = "no.such.Journal"
                """));
        ActorSystem host = ActorSystem.create("host", config);
        Settings settings = Settings.DEFAULT.withActorSystem(host);
        Path first = damaged("first");
        try (Fixture second = new Fixture(damaged("second"), settings)) {
            try (Fixture stopped = new Fixture(first, settings)) {
                CompletableFuture<?> repair = startHeldRepair(stopped).repair();
                assertThat(second.db.operations().unfinishedJobs()).isEmpty();
                assertThat(second.db.operations().repair().get(0).mended()).isGreaterThanOrEqualTo(EDGES);
                stopped.close();
                assertFails("database_closed", repair::join);
            }
            try (Fixture reopened = new Fixture(first, settings)) {
                await(() -> reopened.db.operations().unfinishedJobs().isEmpty());
                assertThat(reopened.db.operations().check().isClean()).isTrue();
                // The second of these recovers from a snapshot.
                for (int i = 0; i < 2; i++) {
                    assertThat(reopened.db.operations().repair())
                            .extracting(RepairSummary::mended)
                            .containsExactly(0L);
                }
            }
            assertThat(second.db.operations().check().isClean()).isTrue();
            assertThat(host.settings().config().root().keySet()).noneMatch(key -> key.startsWith("pergola-"));
        } finally {
            host.terminate();
        }
    }

    @Test
    void repairsWhatTheCheckFindsWhileCommitsGoOn() {
        try (Fixture fixture = new Fixture(damaged("db"))) {
            DatabaseCheck before = fixture.db.operations().check();
            assertThat(before.graphs().get("main").damage()).containsEntry(Damage.MISSING_ADJACENCY, (long) EDGES);
            assertThat(before.isRepairable()).isTrue();

            CompletableFuture<?> repair =
                    CompletableFuture.runAsync(fixture.db.operations()::repair, Background.UNBOUNDED);
            long added = 0;
            for (; !repair.isDone(); added++) {
                fixture.db.execute("INSERT (:A {id: -1})-[:TO]->(:B)");
            }
            repair.join();
            assertThat(fixture.db.operations().check().isClean()).isTrue();
            assertThat(fixture.db
                            .execute("MATCH (:B)<-[]-(a) RETURN count(a.id)")
                            .single()
                            .getLong(0))
                    .isEqualTo(EDGES + added);
        }
    }

    @Test
    void droppingAGraphEndsItsRepairForGood() throws Exception {
        try (Fixture fixture = new Fixture(damaged("db"))) {
            HeldRepair held = startHeldRepair(fixture);
            fixture.db.execute("DROP GRAPH main");
            assertFails("graph_not_found", held.repair()::join);
            held.release().run();
            assertThat(fixture.db.operations().unfinishedJobs()).isEmpty();
            assertFails("graph_not_found", () -> fixture.db.operations().repair("main", Progress.NONE));
        }
    }

    @Test
    void anUnfinishedRepairTravelsInABackup() throws Exception {
        try (Fixture fixture = new Fixture(filled("db"))) {
            HeldRepair held = startHeldRepair(fixture);
            fixture.db.operations().backup(root.resolve("backup"));
            held.release().run();
            held.repair().join();
        }
        assertThat(Backups.verify(root.resolve("backup")).graphs()).containsExactly("main");
        Backups.restore(root.resolve("backup"), root.resolve("restored"));
        try (DatabaseFolder folder = DatabaseFolder.openExisting(root.resolve("restored"))) {
            assertThat(Journal.unfinishedJobs(folder.journal())).containsExactly("repair main");
        }
        try (Fixture restored = new Fixture(root.resolve("restored"))) {
            await(() -> restored.db.operations().unfinishedJobs().isEmpty());
            assertThat(restored.count("B")).isEqualTo(EDGES);
        }
        assertFails("already_exists", () -> Backups.restore(root.resolve("backup"), root.resolve("db")));
    }

    @Test
    void findsABlockThatWasDamagedAfterItWasCached() throws IOException {
        Path folder = filled("db");
        try (Fixture fixture = new Fixture(folder)) {
            fixture.db.operations().compact();
            assertThat(fixture.db.operations().check().isClean()).isTrue();
            try (Stream<Path> files = Files.list(folder.resolve("graphs/1"));
                    RandomAccessFile table = new RandomAccessFile(
                            files.filter(file -> file.toString().endsWith(".sst"))
                                    .map(Path::toFile)
                                    .max(Comparator.comparingLong(File::length))
                                    .orElseThrow(),
                            "rw")) {
                table.seek(table.length() / 2);
                int sound = table.read();
                table.seek(table.length() / 2);
                table.write(sound ^ 1);
            }
            DatabaseCheck check = fixture.db.operations().check();
            assertThat(check.isRepairable()).isFalse();
            assertThat(check.graphs().get("main").examplesOf(Damage.UNREADABLE).get(0))
                    .contains(".sst");
        }
    }

    @Test
    void compactingGivesBackTheRoomOfDeletedData() throws Exception {
        try (Fixture fixture = new Fixture(root.resolve("db"))) {
            List<String> texts = Stream.generate(() -> UUID.randomUUID().toString())
                    .limit(20_000)
                    .toList();
            fixture.db.execute("INSERT (:Big {texts: $texts}), (:Small)", Map.of("texts", texts));
            fixture.db.operations().checkpoint();
            fixture.db.execute("MATCH (b:Big) DELETE b");
            // A lease outlives its last statement for a moment, and pins the old files meanwhile.
            fixture.awaitNothingHeld();
            DiskUse use = fixture.db.operations().compact();
            assertThat(use.bytesBefore() - use.bytesAfter()).isGreaterThan(500_000);
            assertThat(fixture.count("Small")).isOne();
        }
    }

    @Test
    void anInterruptCancelsABackupAndLeavesNothing() {
        try (Fixture fixture = new Fixture(filled("db"))) {
            Progress interrupting = (stage, fraction) -> Thread.currentThread().interrupt();
            assertFails("cancelled", () -> fixture.db.operations().backup(root.resolve("backup"), interrupting));
            assertFails("cancelled", () -> fixture.db.operations().check());
            assertThat(Thread.interrupted()).isTrue();
            assertThat(root.toFile().list()).containsExactly("db");
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aStoppedRepairIsAuditedInTheNameOfWhoeverStoppedIt(boolean cancelled) throws Exception {
        try (Fixture fixture = new Fixture(filled("stopped"))) {
            HeldRepair held = startHeldRepair(fixture);
            if (cancelled) {
                fixture.db.jobs().cancel("repair main", "night shift");
            } else {
                fixture.db.jobs().pause("repair main", "night shift");
            }
            held.release().run();
            assertFails("cancelled", held.repair()::join);
            fixture.db.operations().repair();

            assertThat(fixture.db.operations().approvals().audit(0))
                    .filteredOn(step -> step.actor().endsWith("night shift"))
                    .extracting(MaintenanceStep::state)
                    .containsExactly(MaintenanceStep.State.FAILED);
        }
    }

    private record HeldRepair(CompletableFuture<?> repair, Runnable release) {}

    /** The repair is in the journal, and cannot take its first step. */
    private static HeldRepair startHeldRepair(Fixture fixture) throws Exception {
        Runnable release = fixture.holdTheTurn();
        CompletableFuture<?> repair = CompletableFuture.runAsync(
                () -> fixture.db.operations().repair("main", Progress.NONE), Background.UNBOUNDED);
        await(() -> fixture.db.operations().unfinishedJobs().equals(List.of("repair main")));
        return new HeldRepair(repair, release);
    }

    private Path filled(String name) {
        try (Pergola db = Pergola.open(root.resolve(name), Fixture.SETTINGS)) {
            db.execute("FOR i IN $ids INSERT (:A {id: i})-[:TO]->(:B)", Map.of("ids", Fixture.numbers(EDGES)));
        }
        return root.resolve(name);
    }

    private Path damaged(String name) {
        return loseIncomingKeys(filled(name));
    }

    static Path loseIncomingKeys(Path closed) {
        try (DatabaseFolder folder = DatabaseFolder.openExisting(closed)) {
            Keyspace keys = folder.generation("main").open();
            KeyBatch lost = new KeyBatch();
            try (KeyView view = keys.view()) {
                view.family(Keys.IN).forEach(entry -> lost.delete(entry.key()));
            }
            keys.write(lost);
        }
        return closed;
    }
}
