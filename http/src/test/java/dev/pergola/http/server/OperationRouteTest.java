package dev.pergola.http.server;

import static dev.pergola.http.server.TestServer.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.Backups;
import dev.pergola.Pergola;
import dev.pergola.operations.DatabaseCheck;
import dev.pergola.operations.MaintenanceStep.Action;
import dev.pergola.operations.Operations;
import dev.pergola.operations.Progress;
import dev.pergola.operations.RepairSummary;
import dev.pergola.storage.backup.BackupArchive;
import dev.pergola.storage.backup.BackupProgress;
import dev.pergola.storage.error.CodedException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OperationRouteTest {
    @TempDir
    Path root;

    private TestServer server;
    private Operations remote;

    @BeforeEach
    void serve() {
        server = new TestServer(root.resolve("db"));
        server.query("INSERT (:A)-[:TO]->(:B); CREATE GRAPH `a&b c`");
        remote = operationsWith(TestServer.TOKEN);
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void givesWhatTheEmbeddedDatabaseGives() {
        List<String> stages = new ArrayList<>();
        try (Pergola local = Pergola.open(root.resolve("db"))) {
            assertThat(remote.check(null, (stage, fraction) -> stages.add(stage)))
                    .isEqualTo(local.operations().check());
        }
        assertThat(stages).contains("reading the files of main");
        assertThat(remote.repair("a&b c", Progress.NONE))
                .extracting(RepairSummary::graph)
                .containsExactly("a&b c");
        assertThat(remote.unfinishedJobs()).isEmpty();
        assertThat(remote.checkpoint().bytesAfter()).isPositive();
        assertThat(remote.compact().bytesAfter()).isPositive();
        assertFails("graph_not_found", () -> remote.check("nope", Progress.NONE));
        assertFails("unauthorized", () -> operationsWith("wrong-token").backup(root.resolve("stolen")));

        remote.backup(root.resolve("backup"));
        assertThat(Backups.restore(root.resolve("backup"), root.resolve("restored"))
                        .checks()
                        .get("main")
                        .edges())
                .isOne();
        assertFails("already_exists", () -> remote.backup(root.resolve("backup")));
    }

    @Test
    void noMaintenanceSkipsItsApproval() {
        for (String action : List.of("repair", "checkpoint", "compact")) {
            TestServer.assertProblem(server.call("POST", "~/operations/" + action, null), 404, "not_found");
        }
        List<String> stages = new ArrayList<>();
        remote.compact("main", (stage, fraction) -> stages.add(stage));
        long request = remote.approvals().stage(Action.REPAIR, "a&b c", "first").request();
        server.query("DROP GRAPH `a&b c`");
        assertFails("graph_not_found", () -> remote.approvals().approve(request, "second", Progress.NONE));

        assertThat(stages).containsExactly("compacting main");
        assertThat(remote.approvals().audit(0))
                .map(step -> step.state() + " " + step.actor())
                .containsExactly(
                        "STAGED token admin",
                        "APPROVED token admin",
                        "DONE token admin",
                        "STAGED token admin: first",
                        "APPROVED token admin: second",
                        "FAILED token admin: second");
    }

    @Test
    void damageOnTheServerReachesTheClientAndLeavesNoBackup() throws IOException {
        server.close();
        Files.delete(root.resolve("db/graphs/1/CURRENT"));
        server = new TestServer(root.resolve("db"));
        remote = operationsWith(TestServer.TOKEN);
        DatabaseCheck check = remote.check();
        assertThat(check.isRepairable()).isFalse();
        assertThat(check.graphs().get("main").examples().get(0).description()).contains("CURRENT is missing");
        assertFails("corrupt_store", () -> remote.backup(root.resolve("backup")));
        assertFails("corrupt_store", () -> remote.streamBackup(new ByteArrayOutputStream()));
        assertThat(root.toFile().list()).containsExactly("db");
    }

    @Test
    void anArchiveThatIsCutShortOrNamesAPathBecomesNoBackup() throws IOException {
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        remote.streamBackup(whole);
        ByteArrayOutputStream escaping = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(escaping)) {
            zip.putNextEntry(new ZipEntry("../../outside"));
        }
        for (byte[] archive : List.of(Arrays.copyOf(whole.toByteArray(), whole.size() / 2), escaping.toByteArray())) {
            assertThatThrownBy(() -> receive(archive)).isInstanceOf(CodedException.class);
            assertThat(root.toFile().list()).containsExactly("db");
        }
        receive(whole.toByteArray());
        assertThat(Backups.verify(root.resolve("backup")).graphs()).hasSize(2);
    }

    private void receive(byte[] archive) {
        BackupArchive.receive(
                new ByteArrayInputStream(archive),
                root.resolve("backup"),
                bytes -> {},
                BackupProgress.NONE,
                () -> false);
    }

    private Operations operationsWith(String token) {
        return server.client(token).operations();
    }
}
