package dev.pergola.query.budget;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ScratchFileTest {
    private static final byte[] BLOCK = {1, 2, 3, 4, 5};

    @Test
    void noticesEachChangedByteAndACutEnd(@TempDir Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder.resolve("f"), CREATE_NEW, READ, WRITE)) {
            ScratchFile file = new ScratchFile(folder, channel, 0);
            long position = file.append(BLOCK, BLOCK.length);
            byte[] whole = Files.readAllBytes(folder.resolve("f"));
            for (int at = 0; at < whole.length; at++) {
                assertThat(file.read(position)).isEqualTo(BLOCK);
                channel.write(ByteBuffer.wrap(new byte[] {(byte) (whole[at] ^ 1)}), at);
                assertFails(() -> file.read(position), ErrorCode.IO_ERROR);
                channel.write(ByteBuffer.wrap(whole), 0);
            }
            channel.truncate(whole.length - 1);
            assertFails(() -> file.read(position), ErrorCode.IO_ERROR);
        }
    }

    @Test
    void leavesRoomOnTheDisk(@TempDir Path folder) throws IOException {
        try (FileChannel channel = FileChannel.open(folder.resolve("f"), CREATE_NEW, READ, WRITE)) {
            ScratchFile file = new ScratchFile(folder, channel, Long.MAX_VALUE);
            assertFails(() -> file.append(BLOCK, BLOCK.length), ErrorCode.DISK_FULL);
            assertThat(channel.size()).isZero();
        }
    }

    private static void assertFails(ThrowingCallable call, ErrorCode code) {
        assertThatThrownBy(call)
                .isInstanceOfSatisfying(
                        CodedException.class, e -> assertThat(e.code()).isEqualTo(code));
    }
}
