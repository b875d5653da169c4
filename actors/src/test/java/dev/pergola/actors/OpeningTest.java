package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static dev.pergola.actors.Fixture.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.Pergola;
import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.Settings;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.folder.DatabaseFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.ActorSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class OpeningTest {
    private static final String COUNT = "MATCH (n) RETURN count(n)";

    @TempDir
    Path folder;

    @Test
    void twoOpensOfAFolderShareOneDatabaseUntilTheLastCloses() throws Exception {
        Path data = folder.resolve("data");
        try (Pergola first = Pergola.open(data, Fixture.SETTINGS)) {
            Pergola second = Pergola.open(Files.createSymbolicLink(folder.resolve("link"), data));
            second.execute("INSERT ()");
            second.close();
            second.close();

            assertFails("database_closed", () -> second.execute(COUNT));
            first.execute("INSERT ()");
            assertThatThrownBy(() -> DatabaseFolder.open(data))
                    .hasFieldOrPropertyWithValue("code", ErrorCode.DATABASE_LOCKED);
        }
        DatabaseFolder.open(data).close();
        try (Pergola again = Pergola.open(data, Fixture.SETTINGS)) {
            assertThat(again.execute(COUNT).single().getLong(0)).isEqualTo(2);
        }
    }

    @Test
    void canRefuseAMissingFolder() {
        Path missing = folder.resolve("missing");

        assertFails("database_not_found", () -> Pergola.open(missing, Fixture.SETTINGS.withCreateIfMissing(false)));

        assertThat(missing).doesNotExist();
    }

    @Test
    void itsOwnSystemIgnoresTheApplicationsConfigurationAndEndsWithIt() throws Exception {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        System.setProperty("config.file", folder.resolve("missing.conf").toString());
        try (Pergola db = Pergola.open(folder.resolve("data"))) {
            assertThat(db.execute("INSERT ()").changes().verticesCreated()).isOne();
        } finally {
            System.clearProperty("config.file");
        }

        await(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(
                        thread -> !before.contains(thread) && thread.getName().startsWith("pergola-scheduler")));
    }

    @Test
    void databasesShareAHostSystemAndLeaveItAsItWas() {
        ActorSystem host = ActorSystem.create("host");
        try (Pergola second = Pergola.open(folder.resolve("second"), host)) {
            try (Pergola first = Pergola.open(folder.resolve("first"), host)) {
                first.execute("INSERT (), ()");
                second.execute("INSERT ()");
            }
            Result count =
                    second.executeAsync(COUNT, Map.of()).toCompletableFuture().join();
            try (Pergola reopened = Pergola.open(folder.resolve("first"), host)) {
                reopened.execute("INSERT ()");
                assertThat(reopened.execute(COUNT).single().getLong(0)).isEqualTo(3);
            }

            assertThat(count.single().getLong(0)).isOne();
            assertThat(host.getWhenTerminated().toCompletableFuture()).isNotDone();
            assertThat(host.settings().config().root().keySet()).noneMatch(key -> key.startsWith("pergola-"));
            assertThat(host.settings().config().getBoolean("pekko.daemonic")).isFalse();
        } finally {
            host.terminate();
        }
    }

    @Test
    void nobodyIsLeftWaitingWhenTheHostSystemEnds() throws Exception {
        ActorSystem host = ActorSystem.create("host");
        try (Fixture fixture = new Fixture(folder, Settings.DEFAULT.withActorSystem(host))) {
            fixture.addCompleteGraph();
            fixture.holdTheTurn();
            CompletableFuture<Result> runaway = fixture.start(Fixture.RUNAWAY, QueryOptions.DEFAULT);
            CompletableFuture<Result> write =
                    CompletableFuture.supplyAsync(() -> fixture.db.execute("INSERT ()"), Background.UNBOUNDED);
            await(() -> fixture.waitingCommits() == 1);

            host.terminate();

            assertFails("database_closed", runaway::join);
            assertFails("database_closed", write::join);
            assertFails("database_closed", () -> fixture.db.execute(COUNT));
        }
        host.getWhenTerminated().toCompletableFuture().join();
        assertFails("invalid_argument", () -> Pergola.open(folder, host));
        try (Fixture reopened = new Fixture(folder)) {
            assertThat(reopened.db.execute(COUNT).single().getLong(0)).isEqualTo(30);
        }
    }
}
