package dev.pergola.storage.bulk;

import dev.pergola.storage.sort.Scratch;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A growing array of longs, all 0 at first: on the heap up to a bound, and beyond it in a file mapped into memory. */
final class ScratchLongs implements AutoCloseable {
    /** Small enough that the collector does not treat a chunk as a humongous object. */
    private static final int CHUNK_BITS = 15;

    private static final int CHUNK_LONGS = 1 << CHUNK_BITS;
    private static final int CHUNK_BYTES = CHUNK_LONGS * Long.BYTES;
    /** A process may hold only so many mappings, so that they grow to cover this many chunks each. */
    private static final int MAX_CHUNKS_MAPPED_AT_ONCE = 1024;

    private final Scratch scratch;
    private final long heapChunks;
    private LongBuffer[] chunks = new LongBuffer[4];
    private int chunkCount;
    private @Nullable FileChannel file;

    ScratchLongs(Scratch scratch, long heapBytes) {
        this.scratch = scratch;
        this.heapChunks = heapBytes / CHUNK_BYTES;
    }

    /** Makes every index below the length usable. */
    void reserve(long length) {
        while ((long) chunkCount * CHUNK_LONGS < length) {
            if (chunkCount < heapChunks) {
                append(LongBuffer.allocate(CHUNK_LONGS));
            } else {
                mapMore();
            }
        }
    }

    long get(long index) {
        return chunks[(int) (index >>> CHUNK_BITS)].get((int) index & (CHUNK_LONGS - 1));
    }

    void set(long index, long value) {
        chunks[(int) (index >>> CHUNK_BITS)].put((int) index & (CHUNK_LONGS - 1), value);
    }

    @Override
    public void close() {
        chunks = new LongBuffer[0];
        if (file != null) {
            scratch.discard(file);
        }
    }

    private void mapMore() {
        if (file == null) {
            file = scratch.newFile();
        }
        int count = (int) Math.min(MAX_CHUNKS_MAPPED_AT_ONCE, chunkCount - heapChunks + 1);
        try {
            long start = file.position();
            // Written out first: on a full disk, touching a hole in a mapped file is a crash and not an exception.
            ByteBuffer zeros = ByteBuffer.allocate(CHUNK_BYTES);
            for (int i = 0; i < count; i++) {
                for (zeros.clear(); zeros.hasRemaining(); ) {
                    file.write(zeros);
                }
            }
            LongBuffer mapped = file.map(FileChannel.MapMode.READ_WRITE, start, (long) count * CHUNK_BYTES)
                    .order(ByteOrder.nativeOrder())
                    .asLongBuffer();
            for (int i = 0; i < count; i++) {
                append(mapped.slice(i * CHUNK_LONGS, CHUNK_LONGS));
            }
        } catch (IOException e) {
            throw scratch.failure(e);
        }
    }

    private void append(LongBuffer chunk) {
        if (chunkCount == chunks.length) {
            chunks = Arrays.copyOf(chunks, 2 * chunkCount);
        }
        chunks[chunkCount++] = chunk;
    }
}
