package dev.pergola.http.access;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Writes files that only their owner can read. */
final class PrivateFiles {
    private PrivateFiles() {}

    /** Replaces the file at once, with one that is whole, and locked until the returned channel is closed. */
    static FileChannel writeLocked(Path file, byte[] content) throws IOException {
        // A temporary file is owner-only from its creation.
        Path draft = Files.createTempFile(file.toAbsolutePath().getParent(), file.getFileName() + ".", ".tmp");
        FileChannel channel = FileChannel.open(draft, StandardOpenOption.WRITE);
        try {
            channel.lock();
            ByteBuffer bytes = ByteBuffer.wrap(content);
            while (bytes.hasRemaining()) {
                channel.write(bytes);
            }
            channel.force(true);
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            return channel;
        } catch (IOException e) {
            channel.close();
            Files.deleteIfExists(draft);
            throw e;
        }
    }
}
