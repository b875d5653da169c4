package dev.pergola.actors;

import dev.pergola.query.QueryEngine;
import dev.pergola.storage.graph.Snapshot;
import org.jspecify.annotations.Nullable;

/** A task that changes nothing, on one snapshot. */
final class SnapshotRead implements Work {
    private final QueryEngine engine;
    private final OpenGraph graph;
    private final Task task;
    private final Snapshot snapshot;
    private boolean leased;
    private volatile @Nullable TaskRun run;
    private volatile boolean cancelled;

    /** Takes over a counted reference on the snapshot. */
    SnapshotRead(QueryEngine engine, OpenGraph graph, Snapshot snapshot, Task task) {
        this.engine = engine;
        this.graph = graph;
        this.snapshot = snapshot;
        this.task = task;
    }

    @Override
    public Step advance(long nanos) {
        TaskRun running = run;
        if (running == null) {
            running = task.begin(engine, snapshot.reader(), null);
            run = running;
        }
        if (cancelled) {
            throw Failures.cancelled();
        }
        return running.advance(nanos);
    }

    @Override
    public OpenGraph graph() {
        return graph;
    }

    @Override
    public Snapshot snapshotForLease() {
        leased = true;
        return snapshot;
    }

    @Override
    public void cancel() {
        cancelled = true;
        TaskRun running = run;
        if (running != null) {
            running.cancel();
        }
    }

    @Override
    public void close() {
        TaskRun running = run;
        if (running != null) {
            running.close();
        }
        if (!leased) {
            snapshot.close();
        }
        graph.leave();
    }
}
