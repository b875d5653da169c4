package dev.pergola.storage.graph;

import dev.pergola.storage.model.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a transaction hands to the writer: its changes, and what they rest on. */
public final class Proposal {
    /** The commit whose snapshot the transaction read. */
    final long sequence;

    /** The snapshot's schema, and that with the names which the transaction added. */
    final Schema schemaRead;

    final Schema schemaWritten;
    final ReadSet reads;
    final List<ElementChange> changes;
    final RequestMarkers.@Nullable Pending marker;

    final TableChanges tables;
    private final long bytes;

    Proposal(
            long sequence,
            Schema schemaRead,
            Schema schemaWritten,
            ReadSet reads,
            List<ElementChange> changes,
            RequestMarkers.@Nullable Pending marker,
            TableChanges tables,
            long bytes) {
        this.tables = tables;
        this.marker = marker;
        this.sequence = sequence;
        this.schemaRead = schemaRead;
        this.schemaWritten = schemaWritten;
        this.reads = reads;
        this.changes = changes;
        this.bytes = bytes;
    }

    /** The number of elements that it changes. */
    public int size() {
        return changes.size();
    }

    /** The size of the records that it writes. */
    public long bytes() {
        return bytes;
    }
}
