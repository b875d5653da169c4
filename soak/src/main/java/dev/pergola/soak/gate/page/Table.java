package dev.pergola.soak.gate.page;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Figures under headings, to be drawn as Markdown or HTML. */
record Table(String title, List<String> headings, List<List<Cell>> rows) {
    /** A figure, and whether it meets its target, if it has one. */
    record Cell(String text, @Nullable Boolean met) {
        static final Cell NONE = of("-");

        static Cell of(String text) {
            return new Cell(text, null);
        }

        private String plain() {
            return met == null || met ? text : text + " MISSED";
        }

        private String html() {
            return met == null
                    ? "<td>" + Html.text(text) + "</td>"
                    : "<td class=" + (met ? "met" : "missed") + ">" + Html.text(text) + (met ? " ✓" : " ✗") + "</td>";
        }
    }

    /** With columns that line up, and in ASCII, which every terminal shows. */
    String markdown() {
        List<List<String>> texts =
                rows.stream().map(row -> row.stream().map(Cell::plain).toList()).toList();
        int[] widths = IntStream.range(0, headings.size())
                .map(column -> texts.stream()
                        .mapToInt(row -> row.get(column).length())
                        .reduce(headings.get(column).length(), Math::max))
                .toArray();
        List<String> rule = IntStream.of(widths).mapToObj("-"::repeat).toList();
        return (line(headings, widths)
                        + line(rule, widths)
                        + texts.stream().map(row -> line(row, widths)).collect(Collectors.joining()))
                .replace('µ', 'u');
    }

    String html() {
        return "<div class=scroll><table class=figures><thead><tr>"
                + Html.each(headings, heading -> "<th>" + Html.text(heading) + "</th>") + "</tr></thead><tbody>\n"
                + Html.each(rows, row -> "<tr>" + Html.each(row, Cell::html) + "</tr>\n") + "</tbody></table></div>\n";
    }

    private static String line(List<String> cells, int[] widths) {
        return IntStream.range(0, widths.length)
                .mapToObj(column -> String.format("%-" + widths[column] + "s", cells.get(column)))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }
}
