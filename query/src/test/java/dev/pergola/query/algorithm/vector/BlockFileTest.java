package dev.pergola.query.algorithm.vector;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BlockFileTest {
    private static final long LENGTH = 24L << 20;

    @Test
    void leavesRoomOnTheDiskWhileItFillsAHole(@TempDir Path folder) throws IOException {
        Path disk = Files.createDirectory(folder.resolve("disk"));
        try (FileChannel channel = FileChannel.open(folder.resolve("f"), CREATE_NEW, READ, WRITE)) {
            BlockFile file = new BlockFile(channel, 0, disk, 4096, () -> {});
            file.setLong(LENGTH, 1);
            file.sync();
            // A folder that is not there has no usable space.
            Files.delete(disk);
            assertThatThrownBy(() -> {
                        for (long position = 0; position < LENGTH; position += 4096) {
                            file.setLong(position, 1);
                        }
                    })
                    .isInstanceOfSatisfying(
                            CodedException.class, e -> assertThat(e.code()).isEqualTo(ErrorCode.DISK_FULL));
        }
    }
}
