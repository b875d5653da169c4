package dev.pergola;

import dev.pergola.operations.Progress;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Imports and exports of whole graphs, and imports into tables. Thread-safe. Each call blocks, and ends with {@code cancelled} if its thread is
 * interrupted. Every path is on the caller's machine. A null graph is the default one.
 */
public interface GraphFiles {
    default ImportSummary importFiles(ImportRequest request) {
        return importFiles(null, request, ImportProgress.NONE);
    }

    /**
     * Checks the whole input, and then loads it. A graph that was missing or empty appears whole or not at all, and
     * refuses writes meanwhile. One that has data gets the input in batches, from a job that outlives this call and the
     * process; the same call then waits for that job. Repeating a finished import changes nothing, unless the request
     * says {@code again}.
     */
    ImportSummary importFiles(@Nullable String graph, ImportRequest request, ImportProgress progress);

    /**
     * Loads a file into a table, whole or not at all. A table that is missing is created, with the given primary key if
     * there is one. For further options, give {@link #importFiles} a request that names a table.
     */
    default ImportSummary importTable(String table, Path file, String... key) {
        return importFiles(ImportRequest.builder()
                .table(table)
                .key(List.of(key))
                .graph(file)
                .build());
    }

    /** Takes a snapshot of the graph, to be written once. */
    Export export(@Nullable String graph, ExportFormat format);

    /** Exports the default graph: see {@link Export#writeTo(Path, Progress)}. */
    default void export(ExportFormat format, Path to) {
        try (Export export = export(null, format)) {
            export.writeTo(to, Progress.NONE);
        }
    }
}
