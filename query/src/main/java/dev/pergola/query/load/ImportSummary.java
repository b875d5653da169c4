package dev.pergola.query.load;

import java.util.List;
import java.util.Map;

/**
 * What an import loaded.
 *
 * @param verticesByLabel a vertex counts under each of its labels
 * @param warnings what was left out or read in a way that may surprise, each with its file and line
 */
public record ImportSummary(
        long vertices,
        long edges,
        Map<String, Long> verticesByLabel,
        Map<String, Long> edgesByLabel,
        List<FileSummary> files,
        List<String> warnings) {

    /** One file, named as the request names it, with the columns that became properties. */
    public record FileSummary(String file, long rows, List<ColumnSummary> columns) {}

    /** A property and its type, such as {@code integer}, {@code date-time} or {@code list of text}. */
    public record ColumnSummary(String name, String type) {}
}
