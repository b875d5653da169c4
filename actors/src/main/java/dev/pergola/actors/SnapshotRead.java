package dev.pergola.actors;

import dev.pergola.query.QueryEngine;
import dev.pergola.storage.graph.Snapshot;

/** A task that changes nothing, on one snapshot. */
final class SnapshotRead implements Work {
    private final QueryEngine engine;
    private final OpenGraph graph;
    private final Task task;
    private final Snapshot snapshot;
    private boolean leased;
    private final CurrentRun run = new CurrentRun();

    /** Takes over a counted reference on the snapshot. */
    SnapshotRead(QueryEngine engine, OpenGraph graph, Snapshot snapshot, Task task) {
        this.engine = engine;
        this.graph = graph;
        this.snapshot = snapshot;
        this.task = task;
    }

    @Override
    public Step advance(long nanos) {
        return run.advance(nanos, () -> task.begin(engine, snapshot.reader(), null));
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
        run.cancel();
    }

    @Override
    public void close() {
        run.close();
        if (!leased) {
            snapshot.close();
        }
        graph.leave();
    }
}
