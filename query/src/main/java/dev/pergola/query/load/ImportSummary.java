package dev.pergola.query.load;

import dev.pergola.storage.graph.ImportRecord;
import java.util.List;
import java.util.Map;

/**
 * What an import loaded.
 *
 * @param storedVertices those of the vertices that the graph had already, and that were updated
 * @param verticesByLabel a vertex counts under each of its labels
 * @param rowsByTable the table and its new rows; empty for a graph
 * @param warnings what was left out or read in a way that may surprise, each with its file and line
 */
public record ImportSummary(
        Outcome outcome,
        long vertices,
        long storedVertices,
        long edges,
        Map<String, Long> verticesByLabel,
        Map<String, Long> edgesByLabel,
        Map<String, Long> rowsByTable,
        List<FileSummary> files,
        List<String> warnings) {

    /** What the call did. The last two read no file, so their summaries have only the totals. */
    public enum Outcome {
        IMPORTED,
        /** A dry run. */
        CHECKED,
        /** It finished an earlier call's import. */
        RESUMED,
        /** The graph had this input already, and nothing changed. */
        REPEATED
    }

    public static ImportSummary of(Outcome outcome, ImportRecord earlier) {
        return new ImportSummary(
                outcome,
                earlier.vertices(),
                earlier.storedVertices(),
                earlier.edges(),
                Map.of(),
                Map.of(),
                Map.of(),
                List.of(),
                List.of());
    }

    public ImportSummary withWarnings(List<String> others) {
        return new ImportSummary(
                outcome, vertices, storedVertices, edges, verticesByLabel, edgesByLabel, rowsByTable, files, others);
    }

    /** One file, named as the request names it, with the columns that became properties. */
    public record FileSummary(String file, long rows, List<ColumnSummary> columns) {}

    /** A property and its type, such as {@code integer}, {@code date-time} or {@code list of text}. */
    public record ColumnSummary(String name, String type) {}
}
