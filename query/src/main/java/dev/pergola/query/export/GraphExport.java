package dev.pergola.query.export;

import dev.pergola.storage.access.GraphReader;
import java.io.IOException;
import java.util.function.DoubleConsumer;

/** Writes one version of a graph. */
public final class GraphExport {
    private GraphExport() {}

    /** The progress hears the part that is done, often, and stops the export by throwing. */
    public static void write(GraphReader graph, ExportFormat format, ExportFiles files, DoubleConsumer progress)
            throws IOException {
        ElementWalk walk = new ElementWalk(graph, format == ExportFormat.JSON ? 1 : 2, progress);
        switch (format) {
            case JSON -> JsonExport.write(walk, files.next("graph.json"));
            case GRAPHML -> GraphMlExport.write(walk, files.next("graph.graphml"));
            case CSV, RAW_CSV -> new CsvExport(walk, format == ExportFormat.RAW_CSV).write(files);
        }
    }
}
