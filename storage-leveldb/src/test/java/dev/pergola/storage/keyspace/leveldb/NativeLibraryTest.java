package dev.pergola.storage.keyspace.leveldb;

import static dev.pergola.storage.keyspace.leveldb.Stores.assertFails;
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
class NativeLibraryTest {
    @TempDir
    Path parent;

    @Test
    void unpacksOnceAndAgainOnlyIfTheCopyDiffers() throws IOException {
        Path library = NativeLibrary.unpack(parent);
        byte[] sound = Files.readAllBytes(library);
        assertThat(Files.getPosixFilePermissions(library.getParent()))
                .isEqualTo(PosixFilePermissions.fromString("rwx------"));

        Files.setLastModifiedTime(library, FileTime.fromMillis(0));
        assertThat(NativeLibrary.unpack(parent)).isEqualTo(library);
        assertThat(Files.getLastModifiedTime(library).toMillis()).isZero();

        Stores.flipBit(library, 5000, 1);
        assertThat(NativeLibrary.unpack(parent)).hasBinaryContent(sound);
        assertThat(Stores.files(library.getParent(), "")).containsExactly(library);
    }

    @Test
    void refusesAFolderThatOthersCanWriteOrThatIsALink() throws IOException {
        Path folder = NativeLibrary.unpack(parent).getParent();
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
        assertFails(ErrorCode.IO_ERROR, () -> NativeLibrary.unpack(parent)).hasMessageContaining("only this user");

        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
        Files.createSymbolicLink(folder, Files.move(folder, parent.resolve("elsewhere")));
        assertFails(ErrorCode.IO_ERROR, () -> NativeLibrary.unpack(parent)).hasMessageContaining("only this user");
    }
}
