package dev.pergola.storage.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.folder.DatabaseFolder;
import dev.pergola.storage.keyspace.lsm.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Format 1, frozen. These bytes were worked out from the format's description, not by the writer. */
class GoldenBackupTest {
    private static final String MANIFEST = """
            pergola backup 1
            taken 2027-01-02T03:04:05.678Z
            system.keys keys 2 bytes 25 sha256 0270c9d0cc9e65f927974b8eee822b9bc995df475c12093e49a2950b6fef9cf5
            graph-1.keys keys 0 bytes 0 sha256 e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855 graph z%C3%BC+b
            sha256 c1e24421d602c6f7c51be8054c62f5b57a5a5a9777d1655fc570d703d04ab7f1
            """;

    /** The length and two checksums, Snappy's header, and the entries Jab = x and Jac = nothing. */
    private static final byte[] SYSTEM =
            HexFormat.of().parseHex("0000000df74f0714e05038b9" + "0b28" + "00034a61620178" + "02016300");

    @TempDir
    Path root;

    @Test
    void restoresTheFrozenBytesAndWritesThemAgain() throws IOException {
        Path golden = Files.createDirectory(root.resolve("golden"));
        Files.writeString(golden.resolve("pergola.backup"), MANIFEST);
        Files.write(golden.resolve("system.keys"), SYSTEM);
        Files.createFile(golden.resolve("graph-1.keys"));
        Restore.run(golden, root.resolve("db"), RestoreOptions.defaults(), BackupProgress.NONE, () -> false);
        try (DatabaseFolder database = DatabaseFolder.openExisting(root.resolve("db"))) {
            assertThat(database.graphs()).containsExactly("zü b");
            assertThat(Stores.contents(database.journal())).isEqualTo(Map.of("ab", "x", "ac", ""));
        }

        Path again = root.resolve("again");
        try (LiveDatabase live = new LiveDatabase(root.resolve("db"), Stores.ENGINE)) {
            live.backUp(again);
        }
        assertThat(again.resolve("system.keys")).hasBinaryContent(SYSTEM);
        Files.write(
                again.resolve(BackupManifest.FILE), BackupManifest.read(golden).toBytes());
        assertThat(again.resolve("pergola.backup")).hasContent(MANIFEST);
    }
}
