package dev.pergola.actors;

import dev.pergola.Export;
import dev.pergola.operations.Progress;
import dev.pergola.query.export.ExportFiles;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.query.export.GraphExport;
import dev.pergola.storage.graph.Snapshot;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An export on its caller's thread. It keeps the graph's files on disk until it ends. */
public final class SnapshotExport extends ExportWriting {
    private final Database database;
    private final OpenGraph graph;
    private final Snapshot snapshot;

    private SnapshotExport(Database database, OpenGraph graph, Snapshot snapshot, ExportFormat format) {
        super(
                format,
                snapshot.header().vertices().total(),
                snapshot.header().edges().total());
        this.database = database;
        this.graph = graph;
        this.snapshot = snapshot;
    }

    /** A null graph means the default one. */
    public static Export open(Database database, @Nullable String name, ExportFormat format) {
        OpenGraph graph = database.graphs().enter(name == null ? null : new GraphName(name, false));
        return new SnapshotExport(database, graph, graph.acquireOrLeave(), format);
    }

    @Override
    protected void produce(ExportFormat format, ExportFiles files, Progress progress) throws IOException {
        GraphExport.write(snapshot.reader(), format, files, fraction -> {
            database.checkOpen();
            if (Thread.currentThread().isInterrupted()) {
                throw Failures.interrupted();
            }
            progress.advanced("Writing " + format.text(), fraction);
        });
    }

    @Override
    protected void release() {
        snapshot.close();
        graph.leave();
    }
}
