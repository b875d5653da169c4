package dev.pergola.actors;

import dev.pergola.operations.Progress;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.export.ExportFiles;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.query.export.GraphExport;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.ElementKind;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An export on its caller's thread. It keeps the graph's files on disk until it is released. */
public final class SnapshotExport {
    /** An export reads every edge anyway, so scanning a table that lacks an index costs it only memory. */
    private static final Budget WHOLE_TABLES = Budget.DEFAULT
            .withoutTimeout()
            .with(Limit.FALLBACK_ROWS, Budget.UNLIMITED)
            .with(Limit.FALLBACK_TIME, Budget.UNLIMITED);

    private final Database database;
    private final OpenGraph graph;
    private final Snapshot snapshot;
    private final GraphReader reader;

    private SnapshotExport(Database database, OpenGraph graph, Snapshot snapshot, GraphReader reader) {
        this.reader = reader;
        this.database = database;
        this.graph = graph;
        this.snapshot = snapshot;
    }

    /** A null graph means the default one. */
    public static SnapshotExport open(Database database, @Nullable String name) {
        Graphs graphs = database.graphs();
        GraphName mapping = graphs.mappingMeant(GraphName.orDefault(name));
        OpenGraph graph = graphs.enter(mapping == null ? GraphName.orDefault(name) : GraphName.TABLES);
        Snapshot snapshot = graph.acquireOrLeave();
        try {
            GraphReader reader = mapping == null
                    ? snapshot.reader()
                    : MappedRead.reader(snapshot.reader(), mapping, graphs, WHOLE_TABLES);
            return new SnapshotExport(database, graph, snapshot, reader);
        } catch (RuntimeException | Error thrown) {
            snapshot.close();
            graph.leave();
            throw thrown;
        }
    }

    public long count(ElementKind kind) {
        return reader.count(kind, GraphReader.ANY_LABEL);
    }

    public void write(ExportFormat format, ExportFiles files, Progress progress) throws IOException {
        GraphExport.write(reader, format, files, fraction -> {
            database.checkOpen();
            if (Thread.currentThread().isInterrupted()) {
                throw Failures.interrupted();
            }
            progress.advanced("Writing " + format.text(), fraction);
        });
    }

    public void release() {
        snapshot.close();
        graph.leave();
    }
}
