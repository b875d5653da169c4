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
 * all deltas together are heavy, and when the writer is idle. Under load a slow patrol also folds the spans that have waited
 * longest: changes spread over a large graph would otherwise pile up for many minutes, and slow every read. Storing a page
 * costs far more than the changes in it, so under load it is rationed.
 */
final class FoldSchedule {
    private static final int MAX_SPANS_PER_TASK = 64;
    private static final long MAX_SPAN_DELTA_WEIGHT = 1 << 20;
    private static final long STORED_BYTES_PER_SECOND = 1 << 20;

    /** A few percent of a core. */
    private static final long PATROLLED_CELLS_PER_SECOND = 2_000_000;

    private static final int MAX_SPANS_PER_PATROL = 32;
    private static final long PATROL_REST_NANOS = 2_000_000_000L;

    private final Snapshots snapshots;
    private final int maxSpanChanges;
    private final long deltaBudget;

    // The first keys of spans, oldest first. Each is a hint, checked against the newest version when its turn comes.
    private final ObjectLinkedOpenCustomHashSet<byte[]> due = keySet();
    private final ObjectLinkedOpenCustomHashSet<byte[]> changed = keySet();
    private final ObjectLinkedOpenCustomHashSet<byte[]> unsealed = keySet();

    /** When the ration next allows pages to be stored. */
    private long nextStoreNanos = System.nanoTime();

    private long nextPatrolNanos = System.nanoTime() + PATROL_REST_NANOS;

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
        snapshots.retired().release();
        boolean heavy = spans().deltaWeight() > deltaBudget;
        if (due.isEmpty() && !heavy && !idle) {
            return patrol();
        }
        List<byte[]> chosen = new ArrayList<>();
        take(due, span -> span.delta().size() > 0, chosen, MAX_SPANS_PER_TASK);
        if (heavy || idle) {
            take(changed, span -> span.delta().size() > 0, chosen, MAX_SPANS_PER_TASK);
        }
        if (idle) {
            take(unsealed, span -> !span.isSealed(), chosen, MAX_SPANS_PER_TASK);
        }
        // A page that is only cached would be packed again from its keys if it were evicted.
        boolean store = idle || snapshots.cache().isCrowded() || System.nanoTime() - nextStoreNanos >= 0;
        return chosen.isEmpty() ? null : new FoldTask(snapshots.acquire(), chosen, store);
    }

    /**
     * It stores nothing that it folds, since the next change would outdate that. But once the cache is crowded it only
     * stores, so that an evicted page need not be packed from its keys.
     */
    private @Nullable FoldTask patrol() {
        long now = System.nanoTime();
        if (now - nextPatrolNanos < 0) {
            return null;
        }
        List<byte[]> chosen = new ArrayList<>();
        boolean crowded = snapshots.cache().isCrowded();
        if (!crowded) {
            take(changed, span -> span.delta().size() > 0, chosen, MAX_SPANS_PER_PATROL);
        } else if (now - nextStoreNanos >= 0) {
            take(unsealed, span -> !span.restsOnStoredPages(), chosen, MAX_SPANS_PER_PATROL);
        }
        nextPatrolNanos = now + (chosen.size() < MAX_SPANS_PER_PATROL ? PATROL_REST_NANOS : 0);
        return chosen.isEmpty() ? null : new FoldTask(snapshots.acquire(), chosen, crowded);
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
        KeyBatch batch = new KeyBatch();
        install(spans(), task.folds, batch);
        long cells = task.folds.stream().mapToLong(Fold::cells).sum();
        long rested = System.nanoTime() + cells * 1_000_000_000L / PATROLLED_CELLS_PER_SECOND;
        nextPatrolNanos = rested - nextPatrolNanos > 0 ? rested : nextPatrolNanos;
        if (task.folds.get(0).storedBytes() > 0) {
            nextStoreNanos = System.nanoTime() + batch.bytes() * 1_000_000_000L / STORED_BYTES_PER_SECOND;
        }
    }

    /** Publishes the table with the folds in it, and writes their pages with the batch. That is no commit. */
    void install(SpanTable start, List<Fold> folds, KeyBatch batch) {
        SpanTable table = start;
        for (Fold fold : folds) {
            table = fold.install(table, batch);
        }
        snapshots.publish(new GraphVersion(snapshots.newest().header(), table), batch);
        for (Fold fold : folds) {
            snapshots.retired().retire(fold.old());
            fold.cachePages(snapshots.cache()).forEach(this::changed);
        }
    }

    private void take(
            ObjectLinkedOpenCustomHashSet<byte[]> queue, Predicate<Span> needsFold, List<byte[]> chosen, int most) {
        while (!queue.isEmpty() && chosen.size() < most) {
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
