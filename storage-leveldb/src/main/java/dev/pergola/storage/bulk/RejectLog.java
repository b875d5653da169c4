package dev.pergola.storage.bulk;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.sort.ExternalSorter;
import dev.pergola.storage.sort.RecordCursor;
import dev.pergola.storage.sort.Scratch;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Any number of rejected rows, which any thread adds in any order. They are then read once, in the order of their places. */
public final class RejectLog implements AutoCloseable {
    private static final int MEMORY_BYTES = 4 << 20;

    /** Why the row at a {@linkplain Findings#place place} was left out. */
    public record Reject(long place, String reason) {}

    private final Scratch scratch;
    private final ExternalSorter sorter;
    private final ByteWriter record = new ByteWriter(128);
    private @Nullable RecordCursor cursor;

    public RejectLog(Path scratchFolder) {
        scratch = new Scratch(scratchFolder);
        sorter = new ExternalSorter(scratch, MEMORY_BYTES, () -> {});
    }

    synchronized void add(long place, String reason) {
        sorter.add(record.reset().putNumber(place).putText(reason));
    }

    /** Null after the last. A row with several faults comes once for each. */
    public synchronized @Nullable Reject next() {
        if (cursor == null) {
            sorter.finish();
            cursor = sorter.cursor();
        }
        if (!cursor.next()) {
            return null;
        }
        ByteReader reader = cursor.reader();
        return new Reject(reader.getNumber(), reader.getText());
    }

    @Override
    public synchronized void close() {
        sorter.close();
        scratch.close();
    }
}
