package dev.pergola.storage.graph;

import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.page.IndexPage;
import dev.pergola.storage.span.Family;
import dev.pergola.storage.span.Fold;
import dev.pergola.storage.span.IndexEntry;
import dev.pergola.storage.span.Span;
import dev.pergola.storage.span.SpanEditor;
import dev.pergola.storage.span.SpanTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Gives an index the entries that it had when it was declared: in key order, straight into stored pages, a few pages at
 * a time. Commits add and remove the entries of what they change, so an entry whose element has changed since is
 * compared with its record first. Only the writer calls it.
 */
final class IndexFill implements AutoCloseable {
    private static final int PAGES_PER_STEP = 2;
    private static final int KEY_BYTES_PER_STEP = 1 << 20;
    private static final int CHANGED_MASK = (1 << 24) - 1;

    private final IndexDefinition index;
    private final Snapshots snapshots;
    private final FoldSchedule folds;
    private final SortedEntries entries;

    /** By the low bits of their IDs, which bounds it: the elements that may have changed. */
    private final BitSet changed = new BitSet();

    /** The first entry that has not been dealt with, once the sort has ended. */
    private @Nullable IndexEntry next;

    /** The index is declared in the newest snapshot. */
    IndexFill(IndexDefinition index, Snapshots snapshots, FoldSchedule folds, Path scratch) {
        this.index = index;
        this.snapshots = snapshots;
        this.folds = folds;
        this.entries = new SortedEntries(snapshots.acquire(), index, scratch);
    }

    /** Must hear of every change that is committed, and may hear of others. */
    void mayCommit(List<ElementChange> changes) {
        for (ElementChange change : changes) {
            if (index.isFor(change.before())) {
                changed.set((int) change.element().id() & CHANGED_MASK);
            }
        }
    }

    /** Does a bounded amount of work, and returns whether the index is complete. */
    boolean step() {
        if (next != null) {
            fillSpanOf(next.key());
        } else if (entries.awaitBriefly()) {
            next = entries.next();
        } else {
            return false;
        }
        return next == null;
    }

    @Override
    public void close() {
        entries.close();
    }

    private void fillSpanOf(byte[] firstKey) {
        Snapshot snapshot = snapshots.newest();
        SpanTable table = snapshot.version().spans().withGroupOf(firstKey);
        Span[] group = Objects.requireNonNull(table.group(Family.INDEXES, index.id()));
        List<IndexEntry> added = take(snapshot, group, Span.covering(group, firstKey));
        if (!added.isEmpty()) {
            KeyBatch keys = new KeyBatch();
            added.forEach(entry -> keys.put(entry.key(), IndexKeys.owner(entry.element())));
            folds.install(table, List.of(Fold.adding(added, table, snapshot.pages(), snapshot.sequence())), keys);
        }
    }

    /** The next entries that the span lacks. They fill whole pages and start another, which the next step rewrites. */
    private List<IndexEntry> take(Snapshot snapshot, Span[] group, int position) {
        byte[] until = position + 1 < group.length
                ? group[position + 1].firstKey()
                : IndexKeys.everything(index).until();
        IndexPage page = (IndexPage) snapshot.pages().head(group, position);
        int pageRows = snapshot.header().geometry().indexEntries();
        int room = PAGES_PER_STEP * pageRows + 1 - page.rows() % pageRows;
        List<IndexEntry> added = new ArrayList<>(room);
        for (long bytes = 0; next != null && room > 0 && bytes < KEY_BYTES_PER_STEP; next = entries.next(), room--) {
            IndexEntry entry = next;
            if (Arrays.compareUnsigned(entry.key(), until) >= 0) {
                break;
            } else if (isCurrent(entry, snapshot)) {
                IndexEntry last = added.isEmpty() ? null : added.get(added.size() - 1);
                long owner = last != null && Arrays.equals(last.key(), entry.key())
                        ? last.element()
                        : group[position].ownerOf(entry.key(), page);
                if (owner == SpanEditor.NOBODY) {
                    added.add(entry);
                } else if (owner != entry.element()) {
                    throw UniqueKeys.violation(
                            snapshot.header().schema(), index, Objects.requireNonNull(record(entry, snapshot)));
                }
            }
            bytes += entry.key().length;
        }
        return added;
    }

    private boolean isCurrent(IndexEntry entry, Snapshot snapshot) {
        if (!changed.get((int) entry.element() & CHANGED_MASK)) {
            return true;
        }
        ElementRecord element = record(entry, snapshot);
        return element != null && Arrays.equals(IndexKeys.entry(index, element), entry.key());
    }

    private @Nullable ElementRecord record(IndexEntry entry, Snapshot snapshot) {
        return snapshot.pages().record(index.kind(), entry.element());
    }
}
