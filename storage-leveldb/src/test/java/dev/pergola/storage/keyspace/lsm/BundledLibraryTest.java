package dev.pergola.storage.keyspace.lsm;

import static dev.pergola.storage.keyspace.lsm.Stores.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class BundledLibraryTest {
    private static final BundledLibrary LIBRARY =
            new BundledLibrary("leveldb-1.8", "META-INF/native/linux64/libleveldbjni.so", "libleveldbjni.so");

    @TempDir
    Path parent;

    @Test
    void unpacksOnceAndAgainOnlyIfTheCopyDiffers() throws IOException {
        Path library = LIBRARY.unpack(parent);
        byte[] sound = Files.readAllBytes(library);
        assertThat(Files.getPosixFilePermissions(library.getParent()))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));

        Files.setLastModifiedTime(library, FileTime.fromMillis(0));
        assertThat(LIBRARY.unpack(parent)).isEqualTo(library);
        assertThat(Files.getLastModifiedTime(library).toMillis()).isZero();

        Stores.flipBit(library, 5000, 1);
        assertThat(LIBRARY.unpack(parent)).hasBinaryContent(sound);
        assertThat(Stores.files(library.getParent(), "")).containsExactly(library);
    }

    @Test
    void refusesAFolderThatOthersCanWriteOrThatIsALink() throws IOException {
        Path folder = LIBRARY.unpack(parent).getParent();
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertFails(ErrorCode.IO_ERROR, () -> LIBRARY.unpack(parent)).hasMessageContaining("only this user");

        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        Files.createSymbolicLink(folder, Files.move(folder, parent.resolve("elsewhere")));
        assertFails(ErrorCode.IO_ERROR, () -> LIBRARY.unpack(parent)).hasMessageContaining("only this user");
    }
}
