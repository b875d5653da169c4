package dev.pergola.storage.graph;

import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.GraphStatistics;
import java.time.Duration;

/** Decides, for the writer, when the statistics are due to be sampled again, and stores them. */
final class StatisticsSchedule {
    /** Under load, samples are at least this far apart. */
    private static final Duration PAUSE = Duration.ofSeconds(10);

    private final Snapshots snapshots;
    private long changes;
    private long nextNanos = System.nanoTime() + PAUSE.toNanos();

    /** The commit at which it last looked. A sample that failed is not tried again before the next one. */
    private long lookedAt = -1;

    StatisticsSchedule(Snapshots snapshots) {
        this.snapshots = snapshots;
        this.changes = snapshots.newest().sequence() - snapshots.statistics().sequence();
    }

    void changed(int elements) {
        changes += elements;
    }

    /** Whether the caller is to take a sample now. */
    boolean claim(boolean idle) {
        GraphHeader header = snapshots.newest().header();
        if (header.sequence() == lookedAt || (!idle && System.nanoTime() - nextNanos < 0)) {
            return false;
        }
        lookedAt = header.sequence();
        nextNanos = System.nanoTime() + PAUSE.toNanos();
        return snapshots
                .statistics()
                .isStale(changes, header.schema(), snapshots.newest().reader()::count);
    }

    void store(GraphStatistics statistics) {
        if (statistics.sequence() >= snapshots.statistics().sequence() && statistics.sequence() > 0) {
            snapshots.publish(statistics);
            changes = 0;
        }
    }
}
