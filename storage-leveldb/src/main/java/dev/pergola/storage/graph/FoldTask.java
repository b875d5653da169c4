package dev.pergola.storage.graph;

import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.span.Fold;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Folds the deltas of a few spans into new pages or, given no spans, samples the graph. It runs on any thread; the
 * writer then installs it, even if it failed.
 */
public final class FoldTask implements Runnable {
    /** Past this, the other spans wait for the next task, so that no commit waits long behind the write. */
    private static final long MAX_STORED_BYTES = 512 << 10;

    /** Past this too, since the cache does not count the new pages until they are installed. */
    private static final long MAX_WEIGHT = 8 << 20;

    final Snapshot snapshot;
    final List<byte[]> firstKeys;
    final List<Fold> folds = new ArrayList<>();

    /** How many of the spans it has dealt with, one that failed included. */
    int attempted;

    @Nullable
    GraphStatistics statistics;

    private final boolean store;

    FoldTask(Snapshot snapshot, List<byte[]> firstKeys, boolean store) {
        this.snapshot = snapshot;
        this.firstKeys = firstKeys;
        this.store = store;
    }

    @Override
    public void run() {
        if (firstKeys.isEmpty()) {
            statistics = snapshot.sample();
        }
        long storedBytes = 0;
        long weight = 0;
        while (attempted < firstKeys.size() && storedBytes < MAX_STORED_BYTES && weight < MAX_WEIGHT) {
            Fold fold = Fold.of(
                    firstKeys.get(attempted++),
                    snapshot.version().spans(),
                    snapshot.pages(),
                    snapshot.view(),
                    snapshot.sequence(),
                    store);
            if (fold != null) {
                folds.add(fold);
                storedBytes += fold.storedBytes();
                weight += fold.weight();
            }
        }
    }
}
