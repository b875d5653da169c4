package dev.pergola.storage.graph;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.SearchOptions;
import dev.pergola.storage.read.CoveredElements;
import dev.pergola.storage.sort.ExternalSorter;
import dev.pergola.storage.sort.RecordCursor;
import dev.pergola.storage.sort.Scratch;
import dev.pergola.storage.span.IndexEntry;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * The entries that an index has in one snapshot, in the order of their keys. A thread of its own gathers and sorts
 * them. A search index has none, but its values are checked.
 */
final class SortedEntries implements AutoCloseable {
    private static final long MEMORY_BYTES =
            Math.min(32L << 20, Runtime.getRuntime().maxMemory() / 16);

    private final Scratch scratch;

    /** Each entry as its key, and then its element in eight bytes. */
    private final ExternalSorter sorter;

    private final CompletableFuture<RecordCursor> sorted;
    private volatile boolean closed;

    /** Takes the reference on the snapshot over. */
    SortedEntries(Snapshot snapshot, IndexDefinition index, Path scratchFolder) {
        scratch = new Scratch(scratchFolder);
        sorter = new ExternalSorter(scratch, MEMORY_BYTES, this::checkpoint);
        sorted = CompletableFuture.supplyAsync(() -> sort(snapshot, index), task -> {
            Thread thread = new Thread(task, "pergola-index-sort");
            thread.setDaemon(true);
            thread.start();
        });
    }

    /** Waits a moment for the sort, and returns whether it has ended. Throws what it failed with. */
    boolean awaitBriefly() {
        try {
            sorted.get(1, TimeUnit.MILLISECONDS);
            return true;
        } catch (TimeoutException stillSorting) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw cancelled();
        } catch (ExecutionException e) {
            throw e.getCause() instanceof CodedException coded ? coded : new IllegalStateException(e.getCause());
        }
    }

    /** Once the sort has ended: the next entry, or null after the last. */
    @Nullable
    IndexEntry next() {
        RecordCursor cursor = sorted.join();
        if (!cursor.next()) {
            return null;
        }
        int keyEnd = cursor.until - Long.BYTES;
        return new IndexEntry(
                Arrays.copyOfRange(cursor.bytes, cursor.from, keyEnd),
                new ByteReader(cursor.bytes, keyEnd).getFixed(Long.BYTES));
    }

    /** Returns once the thread has let go of the snapshot, and the temporary files are gone. */
    @Override
    public void close() {
        closed = true;
        sorted.handle((cursor, failure) -> true).join();
        try (scratch) {
            sorter.close();
        }
    }

    private RecordCursor sort(Snapshot snapshot, IndexDefinition index) {
        try (snapshot) {
            // Any value suits a full-text index, so there is nothing to check.
            if (!(index.search() instanceof SearchOptions.Text)) {
                gather(snapshot, index);
            }
        }
        sorter.finish();
        return sorter.cursor();
    }

    private void gather(Snapshot snapshot, IndexDefinition index) {
        Schema schema = snapshot.header().schema();
        ByteWriter record = Keys.writer();
        CoveredElements.list(snapshot.version(), snapshot.pages(), index, this::checkpoint, element -> {
            schema.requireFit(index, element);
            byte[] key = index.search() == null ? IndexKeys.entry(index, element) : null;
            if (key != null) {
                sorter.add(record.reset().putBytes(key).putFixed(element.id(), Long.BYTES));
            }
        });
    }

    private void checkpoint() {
        if (closed) {
            throw cancelled();
        }
    }

    private static CodedException cancelled() {
        return new CodedException(ErrorCode.CANCELLED, "The build of the index was cancelled.");
    }
}
