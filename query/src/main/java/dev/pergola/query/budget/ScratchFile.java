package dev.pergola.query.budget;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ClosedByInterruptException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;
import java.util.zip.CRC32C;

/**
 * The one temporary file of a statement: blocks, each after its length and checksum. The system removes it when it is
 * closed, or when the process dies. Serves one thread at a time.
 */
public final class ScratchFile {
    private static final int HEADER_BYTES = 2 * Integer.BYTES;

    /** A query stops short of filling the disk, so that commits can go on. */
    public static final long FREE_BYTES = 256L << 20;

    private static final long BYTES_PER_SPACE_CHECK = 16L << 20;

    private final Path folder;
    private final FileChannel file;
    private final long freeBytes;
    private long length;
    private long nextSpaceCheck;

    ScratchFile(Path folder, FileChannel file, long freeBytes) {
        this.freeBytes = freeBytes;
        this.folder = folder;
        this.file = file;
    }

    static ScratchFile createIn(Path folder) {
        return new ScratchFile(folder, openIn(folder), FREE_BYTES);
    }

    /** A new empty file, which the system removes when it is closed. */
    public static FileChannel openIn(Path folder) {
        try {
            return FileChannel.open(
                    Files.createDirectories(folder).resolve("query-" + UUID.randomUUID()),
                    StandardOpenOption.CREATE_NEW,
                    StandardOpenOption.READ,
                    StandardOpenOption.WRITE,
                    StandardOpenOption.DELETE_ON_CLOSE);
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    /** Appends the first {@code count} bytes as a block, and returns its position. */
    public long append(byte[] bytes, int count) {
        long position = length;
        ByteBuffer block = ByteBuffer.allocate(HEADER_BYTES + count);
        block.putInt(count).putInt(checksum(bytes, count)).put(bytes, 0, count).flip();
        try {
            requireSpace();
            while (block.hasRemaining()) {
                length += file.write(block, length);
            }
        } catch (IOException e) {
            throw failure(folder, e);
        }
        return position;
    }

    public byte[] read(long position) {
        ByteBuffer header = ByteBuffer.wrap(read(position, HEADER_BYTES));
        int count = header.getInt();
        if (count < 0 || count > length - position - HEADER_BYTES) {
            throw damaged();
        }
        byte[] bytes = read(position + HEADER_BYTES, count);
        if (checksum(bytes, count) != header.getInt()) {
            throw damaged();
        }
        return bytes;
    }

    void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw failure(folder, e);
        }
    }

    private byte[] read(long position, int count) {
        ByteBuffer bytes = ByteBuffer.allocate(count);
        try {
            while (bytes.hasRemaining()) {
                if (file.read(bytes, position + bytes.position()) < 0) {
                    throw damaged();
                }
            }
        } catch (IOException e) {
            throw failure(folder, e);
        }
        return bytes.array();
    }

    private void requireSpace() {
        if (length >= nextSpaceCheck) {
            nextSpaceCheck = length + BYTES_PER_SPACE_CHECK;
            if (folder.toFile().getUsableSpace() < freeBytes) {
                throw new CodedException(
                        ErrorCode.DISK_FULL,
                        "The query's rows fit neither in its memory nor on the disk of " + folder
                                + ". Free some space, narrow the query, or raise maxMemoryBytes in its budget.");
            }
        }
    }

    private CodedException damaged() {
        return new CodedException(
                ErrorCode.IO_ERROR,
                "A temporary file in " + folder + " does not hold what the query wrote to it. Check the disk.");
    }

    private static int checksum(byte[] bytes, int count) {
        CRC32C crc = new CRC32C();
        crc.update(bytes, 0, count);
        return (int) crc.getValue();
    }

    private static CodedException failure(Path folder, IOException cause) {
        return cause instanceof ClosedByInterruptException
                ? new CodedException(ErrorCode.CANCELLED, "The query was cancelled.")
                : DiskErrors.failed("use a temporary file in", folder, cause);
    }
}
