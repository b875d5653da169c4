package dev.pergola.storage.graph;

import static java.util.Objects.requireNonNull;

import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.value.Values;
import it.unimi.dsi.fastutil.longs.Long2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The elements that a transaction has changed, within its limits, and which of the changes its reader lacks. */
final class ChangeSet {
    static final int MAX_ELEMENTS = 250_000;
    static final long MAX_BYTES = 256L << 20;

    // The heap for an element beside its properties: its entry here, and each of its keys in the transaction's own
    // deltas, in the commit's deltas and in the batch.
    private static final long VERTEX_WEIGHT = 448;
    private static final long EDGE_WEIGHT = 768;
    private static final long INDEX_ENTRY_WEIGHT = 256;

    private static final byte[] NO_RECORD = {};
    private static final int CREATED = 0;
    private static final int CHANGED = 1;
    private static final int DELETED = 2;
    private static final int EDGES = 3;

    /** One element: as the snapshot has it, as the reader has it, and as it is now. Null where it is not there. */
    static final class Entry {
        private final @Nullable ElementRecord stored;
        private @Nullable ElementRecord applied;
        private @Nullable ElementRecord current;
        private byte[] encoded = NO_RECORD;
        private boolean unapplied;
        /** The last round of counts in which it counted as created or changed. */
        private int countedIn = -1;

        private Entry(@Nullable ElementRecord stored) {
            this.stored = stored;
            this.applied = stored;
        }

        @Nullable
        ElementRecord current() {
            return current;
        }
    }

    private final List<IndexDefinition> indexes;
    private final MemoryAccount memory;
    private final Long2ObjectLinkedOpenHashMap<Entry> entries = new Long2ObjectLinkedOpenHashMap<>(4);
    private final List<Entry> unapplied = new ArrayList<>();
    private final LongList unappliedVertexDeletions = new LongArrayList();
    private long[] counts = new long[2 * EDGES];
    private int round;
    private long bytes;

    ChangeSet(List<IndexDefinition> indexes, MemoryAccount memory) {
        this.indexes = indexes;
        this.memory = memory;
    }

    @Nullable
    Entry find(ElementKind kind, long id) {
        return id > 0 ? entries.get(keyOf(kind, id)) : null;
    }

    /** An element's version goes up once in a transaction, however often it is changed there. */
    long nextVersion(ElementRecord current) {
        return find(current.kind(), current.id()) == null ? current.version() + 1 : current.version();
    }

    /** Creates, changes or deletes an element. If it throws, nothing has changed. */
    void put(@Nullable ElementRecord current, @Nullable ElementRecord next) {
        ElementRecord element = requireNonNull(next != null ? next : current);
        byte[] encoded = next == null ? NO_RECORD : RecordCodec.encode(next);
        Entry entry = find(element.kind(), element.id());
        long newBytes = bytes + encoded.length - (entry == null ? 0 : entry.encoded.length);
        if (newBytes > MAX_BYTES) {
            throw tooLarge("256 MiB of records");
        } else if (entry == null && entries.size() == MAX_ELEMENTS) {
            throw tooLarge("250,000 changed elements");
        }
        // A new entry keeps the stored record beside the next one; later changes replace the next one.
        long former = entry == null ? weigh(current) + baseWeight(element) : -weigh(current);
        memory.charge(former + weigh(next) + newBytes - bytes);
        if (entry == null) {
            entry = new Entry(current);
            entries.put(keyOf(element.kind(), element.id()), entry);
        }
        bytes = newBytes;
        entry.current = next;
        entry.encoded = encoded;
        if (!entry.unapplied) {
            entry.unapplied = true;
            unapplied.add(entry);
        }
        if (next == null && element.kind() == ElementKind.VERTEX) {
            unappliedVertexDeletions.add(element.id());
        }
        count(entry, element.kind(), current == null ? CREATED : next == null ? DELETED : CHANGED);
    }

    long bytes() {
        return bytes;
    }

    boolean hasUnapplied() {
        return !unapplied.isEmpty();
    }

    LongList unappliedVertexDeletions() {
        return unappliedVertexDeletions;
    }

    /** What has changed since {@link #markApplied}. */
    List<ElementChange> unapplied() {
        List<ElementChange> changes = new ArrayList<>(unapplied.size());
        unapplied.forEach(entry -> addChange(entry.applied, entry, changes));
        return changes;
    }

    void markApplied() {
        for (Entry entry : unapplied) {
            entry.applied = entry.current;
            entry.unapplied = false;
        }
        unapplied.clear();
        unappliedVertexDeletions.clear();
    }

    /** What has changed since the snapshot. */
    List<ElementChange> all() {
        List<ElementChange> changes = new ArrayList<>(entries.size());
        entries.values().forEach(entry -> addChange(entry.stored, entry, changes));
        return changes;
    }

    ChangeCounts takeCounts() {
        long[] taken = counts;
        counts = new long[taken.length];
        round++;
        return new ChangeCounts(
                taken[CREATED],
                taken[CHANGED],
                taken[DELETED],
                taken[EDGES + CREATED],
                taken[EDGES + CHANGED],
                taken[EDGES + DELETED]);
    }

    private static long baseWeight(ElementRecord element) {
        return element.kind() == ElementKind.VERTEX ? VERTEX_WEIGHT : EDGE_WEIGHT;
    }

    /** The heap for one state of an element: its properties, and its entries in indexes. */
    private long weigh(@Nullable ElementRecord element) {
        if (element == null) {
            return 0;
        }
        long weight = element.properties().weight();
        for (IndexDefinition index : indexes) {
            if (index.kind() == element.kind() && element.hasLabel(index.label())) {
                weight += INDEX_ENTRY_WEIGHT;
                for (int i = 0; i < index.properties().size(); i++) {
                    weight += Values.weigh(
                            element.properties().get(index.properties().getInt(i)));
                }
            }
        }
        return weight;
    }

    private void count(Entry entry, ElementKind kind, int what) {
        if (what == DELETED || entry.countedIn != round) {
            entry.countedIn = round;
            counts[(kind == ElementKind.EDGE ? EDGES : 0) + what]++;
        }
    }

    private static void addChange(@Nullable ElementRecord before, Entry entry, List<ElementChange> changes) {
        if (before != null || entry.current != null) {
            changes.add(new ElementChange(before, entry.current, entry.encoded));
        }
    }

    private static long keyOf(ElementKind kind, long id) {
        return kind == ElementKind.VERTEX ? id : -id;
    }

    private static CodedException tooLarge(String limit) {
        return new CodedException(
                ErrorCode.LIMIT_EXCEEDED,
                "The transaction is past its limit of " + limit
                        + ", so nothing was written. Split the work into smaller transactions, or use an import.");
    }
}
