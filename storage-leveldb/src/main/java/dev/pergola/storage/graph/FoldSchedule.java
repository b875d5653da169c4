package dev.pergola.storage.graph;

import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.read.GraphVersion;
import dev.pergola.storage.span.Fold;
import dev.pergola.storage.span.Span;
import dev.pergola.storage.span.SpanTable;
import it.unimi.dsi.fastutil.bytes.ByteArrays;
import it.unimi.dsi.fastutil.objects.ObjectLinkedOpenCustomHashSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides, for the writer, which spans to fold and whether to store them. A span is folded when its delta is long, when
 * all deltas together are heavy, and when the writer is idle. Storing a page costs far more than the changes in it, so
 * under load it is rationed.
 */
final class FoldSchedule {
    private static final int MAX_SPANS_PER_TASK = 64;
    private static final long MAX_SPAN_DELTA_WEIGHT = 1 << 20;
    private static final long STORED_BYTES_PER_SECOND = 1 << 20;

    private final Snapshots snapshots;
    private final int maxSpanChanges;
    private final long deltaBudget;

    // The first keys of spans, oldest first. Each is a hint, checked against the newest version when its turn comes.
    private final ObjectLinkedOpenCustomHashSet<byte[]> due = keySet();
    private final ObjectLinkedOpenCustomHashSet<byte[]> changed = keySet();
    private final ObjectLinkedOpenCustomHashSet<byte[]> unsealed = keySet();

    /** When the ration next allows pages to be stored. */
    private long nextStoreNanos = System.nanoTime();

    FoldSchedule(Snapshots snapshots) {
        this.snapshots = snapshots;
        this.maxSpanChanges = Math.max(2, snapshots.newest().header().geometry().vertices() / 4);
        this.deltaBudget =
                Math.max(4L << 20, Math.min(128L << 20, snapshots.cache().maxBytes() / 4));
        spans().forEach(this::changed);
    }

    /** Notes a new version of a span. */
    void changed(Span span) {
        int changes = span.delta().size();
        if (changes >= maxSpanChanges || span.delta().weight() >= MAX_SPAN_DELTA_WEIGHT) {
            due.add(span.firstKey());
        }
        if (changes > 0) {
            changed.add(span.firstKey());
        } else if (!span.isSealed()) {
            unsealed.add(span.firstKey());
        }
    }

    /** Folds on the writer's own thread if folding has fallen far behind, which is what bounds the deltas. */
    void catchUp() {
        while (spans().deltaWeight() > 2 * deltaBudget) {
            if (!foldNow(false)) {
                // The heavy spans are in a task that is still running, or whose write failed.
                spans().forEach(this::changed);
            }
        }
    }

    /** Runs the next task on this thread, and returns whether there was one. */
    boolean foldNow(boolean idle) {
        FoldTask task = next(idle);
        if (task == null) {
            return false;
        }
        try {
            task.run();
        } finally {
            install(task);
        }
        return true;
    }

    @Nullable
    FoldTask next(boolean idle) {
        boolean heavy = spans().deltaWeight() > deltaBudget;
        if (due.isEmpty() && !heavy && !idle) {
            return null;
        }
        List<byte[]> chosen = new ArrayList<>();
        take(due, span -> span.delta().size() > 0, chosen);
        if (heavy || idle) {
            take(changed, span -> span.delta().size() > 0, chosen);
        }
        if (idle) {
            take(unsealed, span -> !span.isSealed(), chosen);
        }
        // A page that is only cached would be packed again from its keys if it were evicted.
        boolean store = idle || snapshots.cache().isCrowded() || System.nanoTime() - nextStoreNanos >= 0;
        return chosen.isEmpty() ? null : new FoldTask(snapshots.acquire(), chosen, store);
    }

    /** If the write fails, the spans stay as they were, and are folded again when they next change. */
    void install(FoldTask task) {
        task.snapshot.close();
        for (byte[] firstKey : task.firstKeys.subList(task.attempted, task.firstKeys.size())) {
            Span span = spans().covering(firstKey);
            if (span != null) {
                changed(span);
            }
        }
        if (task.folds.isEmpty()) {
            return;
        }
        GraphVersion version = snapshots.newest().version();
        SpanTable table = version.spans();
        KeyBatch batch = new KeyBatch();
        for (Fold fold : task.folds) {
            table = fold.install(table, batch);
        }
        snapshots.publish(new GraphVersion(version.header(), table), batch);
        for (Fold fold : task.folds) {
            fold.cachePages(snapshots.cache()).forEach(this::changed);
        }
        if (task.folds.get(0).storedBytes() > 0) {
            nextStoreNanos = System.nanoTime() + batch.bytes() * 1_000_000_000L / STORED_BYTES_PER_SECOND;
        }
    }

    private void take(ObjectLinkedOpenCustomHashSet<byte[]> queue, Predicate<Span> needsFold, List<byte[]> chosen) {
        while (!queue.isEmpty() && chosen.size() < MAX_SPANS_PER_TASK) {
            Span span = spans().covering(queue.removeFirst());
            if (span != null && needsFold.test(span) && !chosen.contains(span.firstKey())) {
                chosen.add(span.firstKey());
                changed.remove(span.firstKey());
            }
        }
    }

    private SpanTable spans() {
        return snapshots.newest().version().spans();
    }

    private static ObjectLinkedOpenCustomHashSet<byte[]> keySet() {
        return new ObjectLinkedOpenCustomHashSet<>(ByteArrays.HASH_STRATEGY);
    }
}
