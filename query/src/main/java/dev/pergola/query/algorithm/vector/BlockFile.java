package dev.pergola.query.algorithm.vector;

import dev.pergola.query.budget.ScratchFile;
import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Little-endian numbers in a file, behind a direct-mapped cache of small blocks. Reads grow while they are in order.
 * What was never written is 0. Serves one thread.
 */
final class BlockFile {
    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    private static final int BLOCK_SHIFT = 8;
    private static final int MAX_BLOCKS_AT_ONCE = 256;
    private static final long BYTES_PER_SPACE_CHECK = 16L << 20;

    /** What the least write into a hole of the file takes from the disk. */
    private static final int DISK_BLOCK_BYTES = 4 << 10;

    private final FileChannel file;
    private final Path folder;
    private final Runnable check;
    private final byte[] cache;
    private final long[] blocks;
    private final boolean[] dirty;
    private long length;
    private long bytesUntilSpaceCheck;
    private long nextBlock;
    private int readAhead = 1;

    /**
     * @param cacheBytes a power of two
     * @param check runs before each read from the disk
     */
    BlockFile(FileChannel file, long length, Path folder, int cacheBytes, Runnable check) {
        this.file = file;
        this.length = length;
        this.folder = folder;
        this.check = check;
        this.cache = new byte[cacheBytes];
        this.blocks = new long[cacheBytes >>> BLOCK_SHIFT];
        this.dirty = new boolean[blocks.length];
        Arrays.fill(blocks, -1);
    }

    /** The heap that a file with such a cache holds. */
    static long weigh(int cacheBytes) {
        return cacheBytes + (Long.BYTES + 1L) * (cacheBytes >>> BLOCK_SHIFT);
    }

    int getInt(long position) {
        return (int) INTS.get(cache, locate(position));
    }

    long getLong(long position) {
        return (long) LONGS.get(cache, locate(position));
    }

    void setInt(long position, int value) {
        INTS.set(cache, locateToWrite(position), value);
    }

    void setLong(long position, long value) {
        LONGS.set(cache, locateToWrite(position), value);
    }

    /** Writes what has changed, and syncs it. */
    void sync() throws IOException {
        writeBack(0, blocks.length);
        file.force(false);
    }

    /** Drops what has not been written. */
    void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw DiskErrors.failed("close a file in", folder, e);
        }
    }

    private int locate(long position) {
        int offset = (int) position & (cache.length - 1);
        if (blocks[offset >>> BLOCK_SHIFT] != position >>> BLOCK_SHIFT) {
            load(position >>> BLOCK_SHIFT, offset >>> BLOCK_SHIFT);
        }
        return offset;
    }

    private int locateToWrite(long position) {
        int offset = locate(position);
        dirty[offset >>> BLOCK_SHIFT] = true;
        return offset;
    }

    private void load(long block, int slot) {
        check.run();
        readAhead = block == nextBlock ? Math.min(2 * readAhead, MAX_BLOCKS_AT_ONCE) : 1;
        int count = Math.min(readAhead, blocks.length - slot);
        nextBlock = block + count;
        ByteBuffer into = slots(slot, count);
        try {
            writeBack(slot, slot + count);
            long start = block << BLOCK_SHIFT;
            while (into.hasRemaining() && start + into.position() < length) {
                if (file.read(into, start + into.position()) < 0) {
                    throw new IOException("the file is shorter than what was written to it");
                }
            }
        } catch (IOException e) {
            throw DiskErrors.failed("use a file in", folder, e);
        }
        Arrays.fill(cache, (slot << BLOCK_SHIFT) + into.position(), (slot + count) << BLOCK_SHIFT, (byte) 0);
        for (int i = 0; i < count; i++) {
            blocks[slot + i] = block + i;
        }
    }

    /** Each write takes along the dirty blocks that follow it in the file. */
    private void writeBack(int fromSlot, int untilSlot) throws IOException {
        for (int slot = fromSlot; slot < untilSlot; slot++) {
            int count = 0;
            int most = Math.min(MAX_BLOCKS_AT_ONCE, blocks.length - slot);
            while (count < most && dirty[slot + count] && blocks[slot + count] == blocks[slot] + count) {
                dirty[slot + count++] = false;
            }
            if (count > 0) {
                write(slots(slot, count), blocks[slot] << BLOCK_SHIFT);
            }
        }
    }

    private void write(ByteBuffer bytes, long start) throws IOException {
        length = Math.max(length, start + bytes.remaining());
        // Not by the length, which one write near the end can settle while the rest is still a hole.
        bytesUntilSpaceCheck -= Math.max(DISK_BLOCK_BYTES, bytes.remaining());
        if (bytesUntilSpaceCheck < 0) {
            bytesUntilSpaceCheck = BYTES_PER_SPACE_CHECK;
            if (folder.toFile().getUsableSpace() < ScratchFile.FREE_BYTES) {
                throw new CodedException(
                        ErrorCode.DISK_FULL,
                        "The algorithm's files do not fit on the disk of " + folder + ". Free some space.");
            }
        }
        while (bytes.hasRemaining()) {
            file.write(bytes, start + bytes.position());
        }
    }

    private ByteBuffer slots(int first, int count) {
        return ByteBuffer.wrap(cache, first << BLOCK_SHIFT, count << BLOCK_SHIFT)
                .slice();
    }
}
