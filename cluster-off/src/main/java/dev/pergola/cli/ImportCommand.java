package dev.pergola.cli;

import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.ProgressLine;
import dev.pergola.cli.terminal.Reports;
import dev.pergola.query.load.DateOrder;
import dev.pergola.query.load.DecimalMark;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.query.load.VertexFile;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "import",
        description = "Load CSV files into a new or empty graph, whole or not at all.",
        customSynopsis = "pergola import DB [OPTION]... --nodes [Label=]FILE --edges [LABEL=]FILE",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ImportCommand implements Runnable {
    private final Console console;

    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "DB",
            converter = DatabaseArgument.Converter.class,
            description = "A folder. It is created if it is missing.")
    DatabaseArgument database;

    @Option(names = "--nodes", paramLabel = "[Label=]FILE", description = "A file of vertices. May repeat.")
    List<String> nodes = new ArrayList<>();

    @Option(
            names = "--edges",
            paramLabel = "[LABEL=]FILE",
            description = "A file of edges. LABEL:Source:Target=FILE also names the labels at its ends. May repeat.")
    List<String> edges = new ArrayList<>();

    @Option(names = "--graph", paramLabel = "G", description = "The graph to fill; main in an empty database.")
    @Nullable
    String graph;

    @Option(names = "--label", paramLabel = "Label", description = "For vertices that only an edge file names.")
    @Nullable
    String label;

    @Option(names = "--create-vertices", description = "Create the end points that are in no vertex file.")
    boolean createVertices;

    @Option(names = "--encoding", paramLabel = "CHARSET", description = "Of files without a byte-order mark; UTF-8.")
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
            names = "--memory",
            paramLabel = "SIZE",
            converter = Units.Bytes.class,
            description = "The heap to fill before sorting on disk, such as 512M.")
    @Nullable
    Long memory;

    ImportCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        ImportRequest request = request();
        Path folder = database.folder();
        if (database.server().isPresent()) {
            throw new CodedException(
                    ErrorCode.DATABASE_LOCKED,
                    "A server holds " + folder + ", and it cannot take imports yet. Stop it for the import.");
        }
        long start = System.nanoTime();
        ImportSummary summary = LocalDatabase.use(folder, () -> true, local -> {
            try (ProgressLine bar = new ProgressLine(console, "Importing")) {
                return local.importCsv(graph, request, bar);
            }
        });
        Reports.imported(summary, Duration.ofNanos(System.nanoTime() - start), console);
    }

    private ImportRequest request() {
        try {
            ImportRequest.Builder request = ImportRequest.builder()
                    .encoding(encoding)
                    .delimiter(delimiter == null ? null : character(delimiter))
                    .decimalMark(decimal)
                    .dateOrder(dateOrder)
                    .createVertices(createVertices);
            nodes.forEach(file -> request.vertices(VertexFile.parse(file)));
            edges.forEach(file -> request.edges(EdgeFile.parse(file)));
            if (label != null) {
                request.nodeLabel(label);
            }
            if (memory != null) {
                request.memoryBytes(memory);
            }
            return request.build();
        } catch (CodedException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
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
