package dev.pergola.query.load;

import dev.pergola.query.load.table.Column;
import dev.pergola.query.load.table.KeyColumns;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What to import, and how to read it. A choice left null is taken from the files, and is asked for if they leave it open.
 * Any path may be a folder, a pipe, or {@link #STANDARD_INPUT}.
 *
 * @param graphFiles those whose content tells whether they hold vertices, edges or both
 * @param table the table that the one file goes into; null to import a graph
 * @param key the columns of a new table's primary key; without any, its rows have a hidden key
 * @param keyColumns of CSV files and sheets whose IDs and end points have other names than the usual ones
 * @param encoding of files that have no byte-order mark
 * @param columnTypes by a column's name, a type as a header would declare it
 * @param zones what abbreviations after a time, such as {@code IST}, mean
 * @param sheet the only one to read of each workbook
 * @param nodeLabel of vertices that have no other source of one; {@code Node} if null
 * @param edgeLabel of edges that would otherwise be labelled by their file's name
 * @param createVertices whether an end point that is in no vertex file becomes a vertex; in an empty graph it always
 *     does if there are no vertex files
 * @param rejects where to write faulty rows, which are otherwise errors
 * @param dryRun whether to check everything and write nothing
 * @param again whether to repeat an import that has already finished
 * @param standardInput what {@link #STANDARD_INPUT} stands for; it is read to its end, and not closed
 * @param baseFolder where relative paths start; messages show them as they are given
 * @param memoryBytes roughly the heap that the import may fill before it sorts on disk
 */
public record ImportRequest(
        List<VertexFile> vertexFiles,
        List<EdgeFile> edgeFiles,
        List<Path> graphFiles,
        @Nullable String table,
        List<String> key,
        KeyColumns keyColumns,
        @Nullable InputFormat format,
        Charset encoding,
        @Nullable Character delimiter,
        @Nullable DecimalMark decimalMark,
        @Nullable DateOrder dateOrder,
        Map<String, String> columnTypes,
        Map<String, ZoneId> zones,
        @Nullable String sheet,
        @Nullable String nodeLabel,
        @Nullable String edgeLabel,
        boolean createVertices,
        @Nullable Path rejects,
        boolean dryRun,
        boolean again,
        InputStream standardInput,
        Path baseFolder,
        long memoryBytes) {

    /** The path {@code -}. */
    public static final Path STANDARD_INPUT = Path.of("-");

    public ImportRequest {
        vertexFiles = List.copyOf(vertexFiles);
        edgeFiles = List.copyOf(edgeFiles);
        graphFiles = List.copyOf(graphFiles);
        key = List.copyOf(key);
        columnTypes = Collections.unmodifiableMap(new TreeMap<>(columnTypes));
        Map<String, ZoneId> inCapitals = new TreeMap<>();
        zones.forEach((name, zone) -> inCapitals.put(name.toUpperCase(Locale.ROOT), zone));
        zones = Collections.unmodifiableMap(inCapitals);
        if (vertexFiles.isEmpty() && edgeFiles.isEmpty() && graphFiles.isEmpty()) {
            throw invalid("There is nothing to import. Name a file or a folder, or use --nodes and --edges.");
        } else if (table != null && (graphFiles.size() != 1 || !vertexFiles.isEmpty() || !edgeFiles.isEmpty())) {
            throw invalid("A table is imported from one file, without --nodes or --edges.");
        } else if (table == null && !key.isEmpty()) {
            throw invalid("A key belongs to a table. Name that with --table.");
        } else if (table != null && !keyColumns.equals(KeyColumns.NONE)) {
            throw invalid("A table has no IDs or end points. Name its primary key with --key.");
        } else if (delimiter != null && "\"\r\n".indexOf(delimiter) >= 0) {
            throw invalid("The delimiter cannot be a quote or a line break.");
        } else if ((nodeLabel != null && nodeLabel.isBlank()) || (edgeLabel != null && edgeLabel.isBlank())) {
            throw invalid("A label cannot be empty.");
        } else if (memoryBytes <= 0) {
            throw invalid("The memory for an import must be more than 0 bytes.");
        }
        for (String type : columnTypes.values()) {
            if (!Column.isType(type)) {
                throw invalid(type + " is not a type. Use int, float, boolean, string, date, blob or json.");
            }
        }
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The label of vertices that have no other source of one. */
    public String defaultNodeLabel() {
        return nodeLabel == null ? "Node" : nodeLabel;
    }

    private static CodedException invalid(String message) {
        return new CodedException(ErrorCode.INVALID_ARGUMENT, message);
    }

    /** Starts from UTF-8, the process's standard input and working folder, and two fifths of the heap up to 1 GiB. */
    public static final class Builder {
        private final List<VertexFile> vertexFiles = new ArrayList<>();
        private final List<EdgeFile> edgeFiles = new ArrayList<>();
        private final List<Path> graphFiles = new ArrayList<>();
        private final Map<String, String> columnTypes = new HashMap<>();
        private final Map<String, ZoneId> zones = new HashMap<>();
        private @Nullable String table;
        private List<String> key = List.of();
        private List<String> ids = List.of();
        private List<String> sources = List.of();
        private List<String> targets = List.of();
        private @Nullable InputFormat format;
        private Charset encoding = StandardCharsets.UTF_8;
        private @Nullable Character delimiter;
        private @Nullable DecimalMark decimalMark;
        private @Nullable DateOrder dateOrder;
        private @Nullable String sheet;
        private @Nullable String nodeLabel;
        private @Nullable String edgeLabel;
        private boolean createVertices;
        private @Nullable Path rejects;
        private boolean dryRun;
        private boolean again;
        private InputStream standardInput = System.in;
        private Path baseFolder = Path.of("");
        private long memoryBytes = Math.min(1L << 30, Runtime.getRuntime().maxMemory() / 5 * 2);

        private Builder() {}

        public Builder vertices(VertexFile file) {
            vertexFiles.add(file);
            return this;
        }

        public Builder edges(EdgeFile file) {
            edgeFiles.add(file);
            return this;
        }

        /** Adds a file or a folder whose content tells whether it holds vertices, edges or both. */
        public Builder graph(Path file) {
            graphFiles.add(file);
            return this;
        }

        /** Has the one file that {@link #graph} names go into a table, which is created if it is missing. */
        public Builder table(@Nullable String name) {
            table = name;
            return this;
        }

        public Builder key(List<String> columns) {
            key = columns;
            return this;
        }

        /** A file of vertices takes its IDs from the first of these columns that it has. */
        public Builder idColumns(List<String> names) {
            ids = names;
            return this;
        }

        /** A file of edges takes their sources from the first of these columns that it has. */
        public Builder sourceColumns(List<String> names) {
            sources = names;
            return this;
        }

        public Builder targetColumns(List<String> names) {
            targets = names;
            return this;
        }

        public Builder columnType(String column, String type) {
            columnTypes.put(column, type);
            return this;
        }

        /** The zone is an offset such as {@code +05:30}, or a region such as {@code Asia/Kolkata}. */
        public Builder zone(String abbreviation, String zone) {
            ZoneId meant = ZoneText.read(zone, Map.of());
            if (meant == null || !abbreviation.matches(ZoneText.ABBREVIATION)) {
                throw invalid(abbreviation + "=" + zone + " names no zone. Write IST=+05:30, or IST=Asia/Kolkata.");
            }
            zones.put(abbreviation, meant);
            return this;
        }

        public Builder format(@Nullable InputFormat given) {
            format = given;
            return this;
        }

        public Builder encoding(Charset charset) {
            encoding = charset;
            return this;
        }

        public Builder delimiter(@Nullable Character character) {
            delimiter = character;
            return this;
        }

        public Builder decimalMark(@Nullable DecimalMark mark) {
            decimalMark = mark;
            return this;
        }

        public Builder dateOrder(@Nullable DateOrder order) {
            dateOrder = order;
            return this;
        }

        public Builder sheet(@Nullable String name) {
            sheet = name;
            return this;
        }

        public Builder nodeLabel(@Nullable String label) {
            nodeLabel = label;
            return this;
        }

        public Builder edgeLabel(@Nullable String label) {
            edgeLabel = label;
            return this;
        }

        public Builder createVertices(boolean create) {
            createVertices = create;
            return this;
        }

        public Builder rejects(@Nullable Path file) {
            rejects = file;
            return this;
        }

        public Builder dryRun(boolean dry) {
            dryRun = dry;
            return this;
        }

        public Builder again(boolean repeat) {
            again = repeat;
            return this;
        }

        public Builder standardInput(InputStream stream) {
            standardInput = stream;
            return this;
        }

        public Builder baseFolder(Path folder) {
            baseFolder = folder;
            return this;
        }

        public Builder memoryBytes(long bytes) {
            memoryBytes = bytes;
            return this;
        }

        public ImportRequest build() {
            return new ImportRequest(
                    vertexFiles,
                    edgeFiles,
                    graphFiles,
                    table,
                    key,
                    new KeyColumns(ids, sources, targets),
                    format,
                    encoding,
                    delimiter,
                    decimalMark,
                    dateOrder,
                    columnTypes,
                    zones,
                    sheet,
                    nodeLabel,
                    edgeLabel,
                    createVertices,
                    rejects,
                    dryRun,
                    again,
                    standardInput,
                    baseFolder,
                    memoryBytes);
        }
    }
}
