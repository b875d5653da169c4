package dev.pergola.query.load;

import static java.util.Map.entry;

import dev.pergola.query.load.table.Archive;
import dev.pergola.query.load.table.Source;
import dev.pergola.query.load.table.UnreadableTable;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Tells a file's format from its extension, and else from its first bytes. */
final class Formats {
    private static final Map<String, InputFormat> BY_EXTENSION = Map.ofEntries(
            entry("csv", InputFormat.CSV),
            entry("tsv", InputFormat.CSV),
            entry("xlsx", InputFormat.XLSX),
            entry("xlsm", InputFormat.XLSX),
            entry("json", InputFormat.JSON),
            entry("ndjson", InputFormat.NDJSON),
            entry("jsonl", InputFormat.NDJSON),
            entry("graphml", InputFormat.GRAPHML),
            entry("v", InputFormat.EDGELIST),
            entry("e", InputFormat.EDGELIST),
            entry("el", InputFormat.EDGELIST),
            entry("edges", InputFormat.EDGELIST),
            entry("edgelist", InputFormat.EDGELIST));

    /** Those of files that may or may not hold a part of the graph in their folder. */
    private static final Set<String> DOUBTFUL = Set.of("json", "xml", "txt", "tab", "psv", "dat");

    private static final String OLD_OFFICE = "\u00D0\u00CF\u0011\u00E0";
    /** Byte-order marks, the zeros of wide encodings, and white space. */
    private static final Pattern LEAD_IN = Pattern.compile("^[\\xEF\\xBB\\xBF\\xFE\\xFF\\x00\\s]*");

    private static final int START_BYTES = 4096;

    private Formats() {}

    /** Whatever else a file is, it is taken for CSV. Throws {@link UnreadableTable}. */
    static InputFormat of(Source source) {
        String start = source.start(START_BYTES);
        InputFormat named = BY_EXTENSION.get(source.extension());
        if (start.isEmpty()) {
            throw UnreadableTable.empty();
        } else if (start.startsWith(Archive.SIGNATURE)) {
            return InputFormat.XLSX;
        } else if (start.startsWith(OLD_OFFICE)) {
            throw new UnreadableTable(
                    0,
                    "this is an old .xls workbook, or one with a password. Save it as .xlsx without one, or as CSV.");
        } else if (named != null) {
            return named;
        }
        String text = LEAD_IN.matcher(start).replaceFirst("");
        return text.startsWith("{") || text.startsWith("[")
                ? InputFormat.JSON
                : text.startsWith("<") ? InputFormat.GRAPHML : InputFormat.CSV;
    }

    static boolean hasKnownExtension(Source source) {
        return BY_EXTENSION.containsKey(source.extension()) || isDoubtful(source);
    }

    static boolean isDoubtful(Source source) {
        return DOUBTFUL.contains(source.extension());
    }
}
