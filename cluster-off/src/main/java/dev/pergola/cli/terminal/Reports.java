package dev.pergola.cli.terminal;

import dev.pergola.Rows;
import dev.pergola.Summary;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.query.syntax.ScriptText;
import dev.pergola.storage.model.ChangeCounts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Says in words what a command did. */
public final class Reports {
    private Reports() {}

    /** A statement's warnings and changes, on standard error. Returns whether it had a result or changes to show. */
    public static boolean statement(Rows rows, Console console) {
        Summary summary = rows.summary();
        summary.warnings().forEach(console::warn);
        changed(
                summary.changes(),
                summary.replayed() ? "This request was committed before, and was not run again." : "",
                console);
        return !rows.columns().isEmpty()
                || summary.replayed()
                || !summary.changes().equals(ChangeCounts.NONE);
    }

    /** For a text that had nothing to show. That is news if it is a write that found nothing, but not after a command such as {@code USE}. */
    public static void silent(String text, Console console) {
        if (ScriptText.isOneQuery(text)) {
            console.note("Nothing was changed.");
        }
    }

    /** The changes after an opening sentence, which may be empty. */
    public static void changed(ChangeCounts changes, String opening, Console console) {
        List<String> sentences = new ArrayList<>(opening.isEmpty() ? List.of() : List.of(opening));
        describe("Created", changes.verticesCreated(), changes.edgesCreated(), sentences);
        describe("Changed", changes.verticesChanged(), changes.edgesChanged(), sentences);
        describe("Deleted", changes.verticesDeleted(), changes.edgesDeleted(), sentences);
        describeRows("Inserted", changes.rowsInserted(), sentences);
        describeRows("Updated", changes.rowsUpdated(), sentences);
        describeRows("Deleted", changes.rowsDeleted(), sentences);
        if (!sentences.isEmpty()) {
            console.note(String.join(" ", sentences));
        }
    }

    /** An import's summary, which is its result, and its warnings. */
    public static void imported(ImportSummary summary, Duration time, Console console) {
        summary.warnings().forEach(console::warn);
        List<String> lines = new ArrayList<>();
        lines.add(headline(summary, String.format(Locale.ROOT, " in %.1f s.", time.toMillis() / 1000.0)));
        listLabels("Vertices", summary.verticesByLabel(), lines);
        listLabels("Edges", summary.edgesByLabel(), lines);
        for (ImportSummary.FileSummary file : summary.files()) {
            lines.add(file.file() + ": " + count(file.rows(), "row", "rows"));
            file.columns().forEach(column -> lines.add("  " + column.name() + ": " + column.type()));
        }
        lines.forEach(line -> console.print(ControlCharacters.escapeInCell(line) + "\n"));
    }

    public static String elements(long vertices, long edges) {
        return vertices(vertices) + " and " + edges(edges);
    }

    private static String headline(ImportSummary summary, String time) {
        String elements = summary.rowsByTable().entrySet().stream()
                .map(table -> count(table.getValue(), "row", "rows") + " into " + table.getKey())
                .findAny()
                .orElse(elements(summary.vertices(), summary.edges()));
        String stored = summary.storedVertices() == 0
                ? ""
                : " The graph had " + count(summary.storedVertices(), "of the vertices", "of the vertices")
                        + " already.";
        return switch (summary.outcome()) {
            case IMPORTED -> "Imported " + elements + time + stored;
            case CHECKED -> "Would import " + elements + "." + stored + " Nothing was written.";
            case RESUMED -> "Finished an earlier import of " + elements + time + stored;
            case REPEATED ->
                "This input, with " + elements
                        + ", has been imported already, so nothing changed. Add --again to import it once more.";
        };
    }

    static void listLabels(String kind, Map<String, Long> counts, List<String> lines) {
        if (!counts.isEmpty()) {
            lines.add(counts.entrySet().stream()
                    .sorted(Map.Entry.comparingByKey())
                    .map(label -> count(label.getValue(), label.getKey(), label.getKey()))
                    .collect(Collectors.joining(", ", kind + ": ", "")));
        }
    }

    private static void describe(String verb, long vertices, long edges, List<String> sentences) {
        if (vertices > 0 && edges > 0) {
            sentences.add(verb + " " + elements(vertices, edges) + ".");
        } else if (vertices > 0 || edges > 0) {
            sentences.add(verb + " " + (vertices > 0 ? vertices(vertices) : edges(edges)) + ".");
        }
    }

    private static void describeRows(String verb, long rows, List<String> sentences) {
        if (rows > 0) {
            sentences.add(verb + " " + count(rows, "row", "rows") + ".");
        }
    }

    static String vertices(long count) {
        return count(count, "vertex", "vertices");
    }

    static String edges(long count) {
        return count(count, "edge", "edges");
    }

    public static String count(long count, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? one : many);
    }
}
