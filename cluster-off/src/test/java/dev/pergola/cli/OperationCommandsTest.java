package dev.pergola.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OperationCommandsTest {
    @TempDir
    Path root;

    private Path db;

    @BeforeEach
    void createDatabase() {
        db = root.resolve("db");
        Outcome.of("query", db, "INSERT (:Town {name: 'Köln'})-[:ON]->(:River)").done();
    }

    @Test
    void aCheckSaysToRepairAndARepairMends() {
        loseFirstKeyOf(Keys.IN);
        Outcome damaged = Outcome.of("check", db);
        assertThat(damaged.failed(1, "corrupt_store")).contains("pergola maintenance DB repair");
        assertThat(damaged.out()).contains("main: damaged.", "missing_adjacency, 1 time; a repair mends this");

        Path backup = root.resolve("backup");
        Outcome.of("backup", db, backup).quiet();
        Outcome.of("restore", backup, root.resolve("copy")).failed(1, "corrupt_store");
        assertThat(Outcome.of("restore", backup, root.resolve("copy"), "--accept-repairable")
                        .err())
                .contains("repair");

        assertThat(Outcome.of("maintenance", db, "repair").quiet()).startsWith("main: examined");
        assertThat(Outcome.of("check", db).quiet()).isEqualTo("main: 2 vertices and 1 edge, no damage.\n");
    }

    @Test
    void aCheckSaysToRestoreWhenARecordIsLost() throws IOException {
        Path backup = root.resolve("backup");
        Outcome.of("backup", db, backup).quiet();
        loseFirstKeyOf(Keys.VERTEX);
        assertThat(Outcome.of("check", db).failed(1, "corrupt_store")).contains("pergola restore");

        Outcome.of("restore", backup, db).failed(1, "already_exists");
        Outcome.of("restore", backup, root.resolve("new"), "--engine", "rocksdb")
                .quiet();
        assertThat(Outcome.of("query", root.resolve("new"), "MATCH (t:Town) RETURN t.name")
                        .done())
                .contains("Köln");
        Outcome.of("check", root.resolve("new")).quiet();

        Files.delete(backup.resolve("graph-1.keys"));
        Outcome.of("verify", backup).failed(1, "corrupt_store");
    }

    @Test
    void createsNothingForAWrongName() {
        Outcome.of("check", root.resolve("missing")).failed(1, "database_not_found");
        Outcome.of("backup", root.resolve("missing"), root.resolve("backup")).failed(1, "database_not_found");
        Outcome.of("restore", root.resolve("missing"), root.resolve("new")).failed(1, "not_found");
        Outcome.of("maintenance", db, "compact", "--graph", "other").failed(1, "graph_not_found");
        Outcome.of("maintenance", db, "polish").failed(2, "invalid_argument");
        assertThat(root.toFile().list()).containsExactly("db");
    }

    private void loseFirstKeyOf(byte family) {
        try (DatabaseFolder folder = DatabaseFolder.openExisting(db)) {
            Keyspace keys = folder.generation("main").open();
            KeyBatch lost = new KeyBatch();
            try (KeyView view = keys.view()) {
                lost.delete(view.family(family).iterator().next().key());
            }
            keys.write(lost);
        }
    }
}
