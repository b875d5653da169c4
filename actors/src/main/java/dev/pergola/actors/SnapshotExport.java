package dev.pergola.actors;

import dev.pergola.Export;
import dev.pergola.operations.Progress;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.export.ExportFiles;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.query.export.GraphExport;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.ElementKind;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An export on its caller's thread. It keeps the graph's files on disk until it ends. */
public final class SnapshotExport extends ExportWriting {
    private final Database database;
    private final OpenGraph graph;
    private final Snapshot snapshot;
    private final GraphReader reader;

    private SnapshotExport(
            Database database, OpenGraph graph, Snapshot snapshot, GraphReader reader, ExportFormat format) {
        super(
                format,
                reader.count(ElementKind.VERTEX, GraphReader.ANY_LABEL),
                reader.count(ElementKind.EDGE, GraphReader.ANY_LABEL));
        this.reader = reader;
        this.database = database;
        this.graph = graph;
        this.snapshot = snapshot;
    }

    /** A null graph means the default one. */
    public static Export open(Database database, @Nullable String name, ExportFormat format) {
        Graphs graphs = database.graphs();
        GraphName mapping = graphs.mappingMeant(GraphName.orDefault(name));
        OpenGraph graph = graphs.enter(mapping == null ? GraphName.orDefault(name) : GraphName.TABLES);
        Snapshot snapshot = graph.acquireOrLeave();
        try {
            GraphReader reader = mapping == null
                    ? snapshot.reader()
                    : MappedRead.reader(snapshot.reader(), mapping, graphs, Budget.DEFAULT.withoutTimeout());
            return new SnapshotExport(database, graph, snapshot, reader, format);
        } catch (RuntimeException | Error thrown) {
            snapshot.close();
            graph.leave();
            throw thrown;
        }
    }

    @Override
    protected void produce(ExportFormat format, ExportFiles files, Progress progress) throws IOException {
        GraphExport.write(reader, format, files, fraction -> {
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
