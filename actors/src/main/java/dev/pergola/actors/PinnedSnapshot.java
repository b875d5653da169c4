package dev.pergola.actors;

import dev.pergola.storage.graph.Snapshot;
import org.jspecify.annotations.Nullable;

/** A read session's snapshot. Each read takes a reference of its own, and so may outlive the session. */
final class PinnedSnapshot extends Pin {
    private final @Nullable GraphName name;
    private final OpenGraph graph;
    private final Snapshot snapshot;

    PinnedSnapshot(Database database, @Nullable GraphName name) {
        super(database, "read session", FOREVER);
        this.name = database.graphs().keyspaceOf(name);
        this.graph = database.graphs().enter(this.name);
        this.snapshot = graph.acquireOrLeave();
    }

    long sequence() {
        return snapshot.sequence();
    }

    @Override
    Work workOn(Task task, @Nullable GraphName wanted) {
        use();
        try {
            checkSameGraph(graph, name, wanted);
            if (task.writes()) {
                throw Failures.badTransaction("A read session cannot write. Use a transaction.");
            }
            graph.enter();
            return new SnapshotRead(database.engine(), graph, snapshot.retain(), task);
        } finally {
            release();
        }
    }

    @Override
    void free() {
        snapshot.close();
        graph.leave();
    }

    @Override
    GraphName keyspace() {
        return graph.exactName();
    }
}
