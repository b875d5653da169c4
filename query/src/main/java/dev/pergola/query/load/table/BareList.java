package dev.pergola.query.load.table;

import dev.pergola.query.load.table.Column.Role;
import dev.pergola.query.load.table.Table.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.ObjLongConsumer;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A vertex, edge or adjacency list: no header, comments after {@code #} or {@code %}, and any one kind of separator. */
public final class BareList {
    public static final String ADJACENCY_ADVICE =
            "If each line is a vertex and its neighbours, add --format adjacency.";

    private static final Pattern INTEGER = Pattern.compile("-?\\d+");
    private static final Pattern PUNCTUATED = Pattern.compile("[^\\s,;|]++ ?([,;|]).*");
    private static final Pattern PYTHON_WEIGHT = Pattern.compile("\\{(?:'weight': ([^\\s,}]++))?}");
    private static final List<String> EDGE_COLUMNS = List.of("source", "target", "weight");

    private final Source source;
    private final RowFile file;
    private final char delimiter;
    /** The first two rows of data. */
    private final List<List<String>> sample = new ArrayList<>();

    private long firstLine;
    private long skippedLines;

    public BareList(Source source, @Nullable Character givenDelimiter) {
        this.source = source;
        peek(new SpacedFile(source));
        Matcher punctuated = PUNCTUATED.matcher(sample.isEmpty() ? "" : String.join(" ", sample.get(0)));
        delimiter = givenDelimiter != null
                ? givenDelimiter
                : punctuated.matches() ? punctuated.group(1).charAt(0) : ' ';
        file = delimiter == ' ' ? new SpacedFile(source) : new CsvFile(source, delimiter);
        if (delimiter != ' ') {
            peek(file);
        }
    }

    /**
     * Whether a file that shows no header is such a list without anyone saying so: its IDs are integers, or it is named as
     * edges and has just spaces between them.
     */
    public boolean isEvident(Contents wanted) {
        if (sample.isEmpty() || wanted == Contents.ROWS) {
            return false;
        }
        List<String> first = sample.get(0);
        if (spacedHeader(wanted) != null) {
            return true;
        } else if (first.size() == 1 || wanted == Contents.VERTICES) {
            return wanted != Contents.EDGES && sample.stream().allMatch(row -> row.size() == 1 && isInteger(row, 0));
        }
        return isInteger(first, 0) && isInteger(first, 1);
    }

    /** A table of vertices if those are wanted or a line has one field, and else of edges. Warnings have their line. */
    public Table list(Contents wanted, ObjLongConsumer<String> warnings) {
        if (sample.isEmpty()) {
            throw UnreadableTable.empty();
        }
        Header given = spacedHeader(wanted);
        if (given != null) {
            return new Rows(given, firstLine, false);
        }
        List<String> first = sample.get(0);
        int width = first.size() > 2 && first.get(2).startsWith("{") ? EDGE_COLUMNS.size() : first.size();
        boolean vertices = wanted == Contents.VERTICES || (wanted == Contents.ELEMENTS && width == 1);
        Contents contents = vertices ? Contents.VERTICES : Contents.EDGES;
        List<String> names = new ArrayList<>(vertices ? List.of("id") : EDGE_COLUMNS);
        while (!vertices && names.size() < width) {
            names.add("column" + (names.size() + 1));
        }
        int ids = vertices ? 1 : 2;
        ListStart start = start(ids);
        if (start == ListStart.HEADER) {
            // Its other cells name the properties.
            names = Stream.concat(names.stream().limit(ids), first.stream().skip(ids))
                    .toList();
        }
        warn(start, names, warnings);
        return start == ListStart.HEADER
                ? new Rows(header(names, contents, firstLine), firstLine, false)
                : new Rows(header(names, contents, 0), skippedLines, false);
    }

    /** The vertices that start the lines, and the edges from each to the rest of its line. */
    public List<Table> adjacency(ObjLongConsumer<String> warnings) {
        if (sample.isEmpty()) {
            throw UnreadableTable.empty();
        }
        ListStart start = start(2);
        warn(start, List.of("a vertex", "its neighbours"), warnings);
        long below = start == ListStart.HEADER ? firstLine : 0;
        return List.of(
                new Rows(header(List.of("id"), Contents.VERTICES, 0), below, true),
                new Rows(header(EDGE_COLUMNS.subList(0, 2), Contents.EDGES, 0), below, true));
    }

    private ListStart start(int ids) {
        return sample.size() < 2
                ? ListStart.DATA
                : ListStart.of(
                        sample.get(0),
                        sample.get(1),
                        ids,
                        (visitor, moreBytesRead) ->
                                file.readBelow(firstLine, row -> isComment(row) || visitor.test(row), moreBytesRead));
    }

    private void warn(ListStart start, List<String> columns, ObjLongConsumer<String> warnings) {
        if (start != ListStart.DATA) {
            warnings.accept(start.warning(sample.get(0), columns), firstLine);
        }
    }

    /** In Matrix Market's files, the first row gives the matrix's size. */
    private void peek(RowFile rows) {
        sample.clear();
        rows.readBelow(
                0,
                row -> {
                    if (row.line() == 1 && row.text(0).startsWith("%%MatrixMarket")) {
                        skippedLines = -1;
                    } else if (!isComment(row) && skippedLines < 0) {
                        skippedLines = row.line();
                    } else if (!isComment(row)) {
                        firstLine = sample.isEmpty() ? row.line() : firstLine;
                        sample.add(row.texts());
                    }
                    return sample.size() < 2;
                },
                Source.UNCOUNTED);
    }

    /** A sentence that has the words {@code from} and {@code to} in it is no header, so the roles must come first, or above integers. */
    private @Nullable Header spacedHeader(Contents wanted) {
        Header header = Header.parse(sample.get(0), wanted, KeyColumns.NONE, firstLine, 0);
        if (header == null || header.columns().get(0).role() != Role.PROPERTY) {
            return header;
        }
        List<String> below = sample.get(sample.size() - 1);
        int key = header.first(header.contents() == Contents.EDGES ? Role.SOURCE : Role.ID)
                .position();
        return key < below.size() && below.size() <= header.columns().size() && isInteger(below, key) ? header : null;
    }

    private static Header header(List<String> names, Contents contents, long line) {
        return Objects.requireNonNull(Header.parse(names, contents, KeyColumns.NONE, line, 0));
    }

    private static boolean isInteger(List<String> row, int cell) {
        return INTEGER.matcher(row.get(cell)).matches();
    }

    /** In an adjacency list, a colon or a comma may follow a vertex. */
    private static int lengthOfId(Row line, int cell) {
        int length = line.until(cell) - line.from(cell);
        return length > 0 && ":,".indexOf(line.chars()[line.until(cell) - 1]) >= 0 ? length - 1 : length;
    }

    private static boolean isComment(Row row) {
        return !row.isEmpty(0) && (row.chars()[row.from(0)] == '#' || row.chars()[row.from(0)] == '%');
    }

    private final class Rows implements Table {
        private final Header header;
        private final long below;
        private final boolean adjacency;

        Rows(Header header, long below, boolean adjacency) {
            this.header = header;
            this.below = below;
            this.adjacency = adjacency;
        }

        @Override
        public Layout layout() {
            return Layout.LIST;
        }

        @Override
        public Header header() {
            return header;
        }

        @Override
        public char delimiter() {
            return delimiter;
        }

        @Override
        public long bytes() {
            return source.bytes();
        }

        @Override
        public void read(Predicate<Row> visitor, LongConsumer moreBytesRead) {
            Row part = new Row();
            file.readBelow(
                    below,
                    row -> isComment(row)
                            || (adjacency ? showParts(row, part, visitor) : visitor.test(checked(row, part))),
                    moreBytesRead);
        }

        /** Only a weight may be missing: lines of many lengths are an adjacency list's. */
        private Row checked(Row row, Row spare) {
            int width = header.columns().size();
            if (header.line() == 0
                    && width == EDGE_COLUMNS.size()
                    && !row.isEmpty(2)
                    && row.chars()[row.from(2)] == '{') {
                return withPlainWeight(row, spare);
            } else if (header.line() == 0 && width > EDGE_COLUMNS.size() && row.size() < width) {
                row.setFault(
                        "the row has " + row.size() + " fields, and the first has " + width + ". " + ADJACENCY_ADVICE);
            }
            return row;
        }

        /** NetworkX ends each line with the edge's attributes, as Python prints them. */
        private Row withPlainWeight(Row row, Row plain) {
            List<String> cells = row.texts();
            Matcher attributes = PYTHON_WEIGHT.matcher(String.join(" ", cells.subList(2, cells.size())));
            if (!attributes.matches()) {
                row.setFault(
                        "of the attributes in braces, only a weight can be read. To keep others, write the graph as GraphML or node-link JSON.");
                return row;
            }
            plain.begin(row.line());
            for (String cell : List.of(cells.get(0), cells.get(1), Objects.toString(attributes.group(1), ""))) {
                plain.add(cell.toCharArray(), 0, cell.length(), false, false);
            }
            return plain;
        }

        private boolean showParts(Row line, Row part, Predicate<Row> visitor) {
            boolean vertices = header.contents() == Contents.VERTICES;
            int firstLength = lengthOfId(line, 0);
            for (int cell = vertices ? 0 : 1; cell < (vertices ? 1 : line.size()); cell++) {
                part.begin(line.line());
                part.add(line.chars(), line.from(0), firstLength, false, false);
                if (!vertices) {
                    int length = lengthOfId(line, cell);
                    if (length == 0) {
                        continue;
                    }
                    part.add(line.chars(), line.from(cell), length, false, false);
                }
                if (!visitor.test(part)) {
                    return false;
                }
            }
            return true;
        }
    }
}
