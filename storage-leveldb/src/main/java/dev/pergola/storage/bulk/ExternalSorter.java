package dev.pergola.storage.bulk;

import dev.pergola.storage.codec.ByteWriter;
import org.jspecify.annotations.Nullable;

/**
 * Puts any number of records in unsigned byte order, within a bound on memory. One thread adds them and calls {@link
 * #finish}; after that, any number of cursors may read them at once.
 */
final class ExternalSorter implements AutoCloseable {
    /** Larger runs sort more slowly, for missing the processor's caches, than more runs merge. */
    private static final int MAX_RUN_BYTES = 24 << 20;

    private final Scratch scratch;
    private final long memoryBytes;
    private final Runnable checkpoint;
    private SortBuffer buffer;
    private @Nullable RunFile runs;
    private int longestRecord;

    /** The checkpoint is run now and then, and stops the sort by throwing. */
    ExternalSorter(Scratch scratch, long memoryBytes, Runnable checkpoint) {
        this.scratch = scratch;
        this.memoryBytes = memoryBytes;
        this.checkpoint = checkpoint;
        this.buffer = new SortBuffer((int) Math.min(memoryBytes, MAX_RUN_BYTES));
    }

    void add(ByteWriter record) {
        if (!buffer.hasRoomFor(record.length())) {
            spill();
        }
        buffer.add(record.array(), record.length());
        longestRecord = Math.max(longestRecord, record.length());
    }

    void finish() {
        if (runs == null) {
            buffer.sort();
            return;
        }
        RunFile current = spill();
        buffer = new SortBuffer(0);
        // A cursor holds a block of each run, and two cursors may be open at once.
        int width = (int) Math.max(2, Math.min(1024, memoryBytes / 2 / Math.max(RunFile.BLOCK_BYTES, longestRecord)));
        while (current.runs() > width) {
            RunFile fewer = new RunFile(scratch);
            for (int first = 0; first < current.runs(); first += width) {
                checkpoint.run();
                fewer.append(current.merge(first, Math.min(first + width, current.runs())));
            }
            current.close();
            current = fewer;
        }
        runs = current;
    }

    RecordCursor cursor() {
        return runs == null ? buffer.cursor() : runs.merge(0, runs.runs());
    }

    @Override
    public void close() {
        buffer = new SortBuffer(0);
        if (runs != null) {
            runs.close();
        }
    }

    private RunFile spill() {
        checkpoint.run();
        if (runs == null) {
            runs = new RunFile(scratch);
        }
        buffer.sort();
        runs.append(buffer.cursor());
        buffer.clear();
        return runs;
    }
}
