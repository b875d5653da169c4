package dev.pergola.cli;

import dev.pergola.query.load.DateOrder;
import dev.pergola.query.load.DecimalMark;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.InputFormat;
import dev.pergola.query.load.VertexFile;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;
import picocli.CommandLine.TypeConversionException;

/** What {@code pergola import} reads, and how. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ImportOptions {
    static final class Encoding implements ITypeConverter<Charset> {
        @Override
        public Charset convert(String name) {
            try {
                return Charset.forName(name);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(
                        "'" + name
                                + "' is no encoding. Name one such as UTF-8, UTF-16 or windows-1252, which Windows calls ANSI.");
            }
        }
    }

    @Spec(Spec.Target.MIXEE)
    CommandSpec spec;

    @Option(
            names = {"--nodes", "--vertices"},
            paramLabel = "[Label=]FILE",
            description = "A file of vertices. May repeat.")
    List<String> nodes = new ArrayList<>();

    @Option(
            names = "--edges",
            paramLabel = "[LABEL=]FILE",
            description = "A file of edges. LABEL:Source:Target=FILE also names the labels at its ends. May repeat.")
    List<String> edges = new ArrayList<>();

    @Option(
            names = "--id",
            paramLabel = "COLUMN",
            split = "\\s*,\\s*",
            hideParamSyntax = true,
            description = "The column of a vertex's ID, if it is not called id. May repeat, for files that differ.")
    List<String> ids = new ArrayList<>();

    @Option(
            names = "--source",
            paramLabel = "COLUMN",
            split = "\\s*,\\s*",
            hideParamSyntax = true,
            description = "The same for the ID where an edge starts.")
    List<String> sources = new ArrayList<>();

    @Option(
            names = "--target",
            paramLabel = "COLUMN",
            split = "\\s*,\\s*",
            hideParamSyntax = true,
            description = "The same for the ID where it ends.")
    List<String> targets = new ArrayList<>();

    @Option(
            names = "--table",
            paramLabel = "T",
            description = "Load the one FILE into this table, which is created if it is missing.")
    @Nullable
    String table;

    @Option(
            names = "--key",
            paramLabel = "COLUMNS",
            split = "\\s*,\\s*",
            hideParamSyntax = true,
            description = "A new table's primary key, with commas between. Without one, rows get a hidden key.")
    List<String> key = new ArrayList<>();

    @Option(names = "--label", paramLabel = "Label", description = "For vertices that have no other; Node.")
    @Nullable
    String label;

    @Option(
            names = "--edge-label",
            paramLabel = "LABEL",
            description = "For edges that have no other; the file's name.")
    @Nullable
    String edgeLabel;

    @Option(names = "--create-vertices", description = "Create the end points that are in no vertex file.")
    boolean createVertices;

    @Option(names = "--dry-run", description = "Check the files and show the summary, but write nothing.")
    boolean dryRun;

    @Option(names = "--rejects", paramLabel = "FILE", description = "Write faulty rows there, and load the rest.")
    @Nullable
    Path rejects;

    @Option(names = "--again", description = "Repeat an import that has already finished.")
    boolean again;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "csv, tsv, xlsx, json, ndjson, graphml, edgelist or adjacency. Only the last must be named.")
    @Nullable
    InputFormat format;

    @Option(names = "--sheet", paramLabel = "NAME", description = "The only sheet to read of a workbook.")
    @Nullable
    String sheet;

    @Option(
            names = "--encoding",
            paramLabel = "CHARSET",
            converter = Encoding.class,
            description = "Of files without a byte-order mark; UTF-8.")
    Charset encoding = StandardCharsets.UTF_8;

    @Option(names = "--delimiter", paramLabel = "CHAR", description = "Between fields: one character, or tab.")
    @Nullable
    String delimiter;

    @Option(names = "--decimal", paramLabel = "MARK", description = "Before a number's fraction: point or comma.")
    @Nullable
    DecimalMark decimal;

    @Option(names = "--date-order", paramLabel = "ORDER", description = "How to read 03/04/2024: dmy or mdy.")
    @Nullable
    DateOrder dateOrder;

    @Option(
            names = "--zone",
            paramLabel = "NAME=ZONE",
            description = "What an abbreviation after a time means: IST=+05:30 or IST=Asia/Kolkata. May repeat.")
    Map<String, String> zones = new LinkedHashMap<>();

    @Option(
            names = "--type",
            paramLabel = "COLUMN=TYPE",
            description = "A column's type: int, float, boolean, string, date, blob or json. May repeat.")
    Map<String, String> types = new LinkedHashMap<>();

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            converter = Units.Bytes.class,
            description = "The heap to fill before sorting on disk, such as 512M.")
    @Nullable
    Long memory;

    /** Options that make no request are wrong usage. */
    ImportRequest request(List<Path> files) {
        try {
            ImportRequest.Builder request = ImportRequest.builder()
                    .table(table)
                    .key(key)
                    .idColumns(ids)
                    .sourceColumns(sources)
                    .targetColumns(targets)
                    .format(format)
                    .sheet(sheet)
                    .encoding(encoding)
                    .delimiter(delimiter == null ? null : character(delimiter))
                    .decimalMark(decimal)
                    .dateOrder(dateOrder)
                    .nodeLabel(label)
                    .edgeLabel(edgeLabel)
                    .createVertices(createVertices)
                    .rejects(rejects)
                    .dryRun(dryRun)
                    .again(again);
            files.forEach(request::graph);
            nodes.stream().flatMap(ImportOptions::each).forEach(file -> request.vertices(VertexFile.parse(file)));
            edges.stream().flatMap(ImportOptions::each).forEach(file -> request.edges(EdgeFile.parse(file)));
            types.forEach(request::columnType);
            zones.forEach(request::zone);
            if (memory != null) {
                request.memoryBytes(memory);
            }
            return request.build();
        } catch (CodedException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }

    /** As for neo4j-admin, commas may part several files. They belong to a name unless each part names a file. */
    private static Stream<String> each(String argument) {
        if (argument.matches("\\w+(:[^=]*)?") && !new File(argument).exists()) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    "There is no file " + argument + ". To give a label, write Label=FILE.");
        }
        String labels = argument.substring(0, argument.indexOf('=') + 1);
        List<String> files = List.of(argument.substring(labels.length()).split(",", -1));
        return files.stream().allMatch(file -> new File(file).isFile())
                ? files.stream().map(file -> labels + file)
                : Stream.of(argument);
    }

    private Character character(String text) {
        if (text.equals("tab") || text.equals("\\t")) {
            return '\t';
        } else if (text.length() != 1) {
            throw new ParameterException(
                    spec.commandLine(), "--delimiter takes one character, or tab, not '" + text + "'.");
        }
        return text.charAt(0);
    }
}
