package dev.pergola.storage.sort;

import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.error.CodedException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Puts any number of records in unsigned byte order, within a bound on memory. One thread adds them and calls {@link
 * #finish}; after that, any number of cursors may read them at once.
 */
public final class ExternalSorter implements AutoCloseable {
    /** Larger runs sort more slowly, for missing the processor's caches, than more runs merge. */
    private static final int MAX_RUN_BYTES = 16 << 20;

    private final Scratch scratch;
    private final long memoryBytes;
    private final Runnable checkpoint;
    private SortBuffer buffer;
    /** Being sorted and written by another thread while the buffer fills. */
    private SortBuffer spare;

    private CompletableFuture<?> spilled = CompletableFuture.completedFuture(null);
    private @Nullable RunFile runs;
    private int longestRecord;

    /** The checkpoint is run now and then, and stops the sort by throwing. */
    public ExternalSorter(Scratch scratch, long memoryBytes, Runnable checkpoint) {
        this.scratch = scratch;
        this.memoryBytes = memoryBytes;
        this.checkpoint = checkpoint;
        int runBytes = (int) Math.min(memoryBytes / 2, MAX_RUN_BYTES);
        buffer = new SortBuffer(runBytes);
        spare = new SortBuffer(runBytes);
    }

    public void add(ByteWriter record) {
        if (!buffer.hasRoomFor(record.length())) {
            spill();
        }
        buffer.add(record.array(), record.length());
        longestRecord = Math.max(longestRecord, record.length());
    }

    public void finish() {
        if (runs == null) {
            buffer.sort();
            return;
        }
        RunFile current = spill();
        awaitSpill();
        dropBuffers();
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

    public RecordCursor cursor() {
        return runs == null ? buffer.cursor() : runs.merge(0, runs.runs());
    }

    @Override
    public void close() {
        spilled.exceptionally(failure -> null).join();
        dropBuffers();
        if (runs != null) {
            runs.close();
        }
    }

    private RunFile spill() {
        checkpoint.run();
        awaitSpill();
        if (runs == null) {
            runs = new RunFile(scratch);
        }
        RunFile file = runs;
        SortBuffer full = buffer;
        buffer = spare;
        spare = full;
        // Not on a worker: they may all be waiting for such a task.
        spilled = CompletableFuture.runAsync(
                () -> {
                    full.sort();
                    file.append(full.cursor());
                    full.clear();
                },
                task -> new Thread(task, "pergola-sort").start());
        return file;
    }

    private void awaitSpill() {
        try {
            spilled.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof CodedException coded ? coded : e;
        }
    }

    private void dropBuffers() {
        buffer = new SortBuffer(0);
        spare = buffer;
    }
}
