package dev.pergola.cli;

import dev.pergola.GraphFiles;
import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.ProgressLine;
import dev.pergola.cli.terminal.Reports;
import dev.pergola.knowledge.Knowledge;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.query.syntax.Names;
import dev.pergola.storage.model.ChangeCounts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Load CSV, xlsx, JSON, GraphML or edge lists into a graph, or rows into a table.",
        customSynopsis = {
            "pergola import DB [OPTION]... FILE | FOLDER ...",
            "   or: pergola import DB [OPTION]... --nodes [Label=]FILE --edges [LABEL=]FILE",
            "   or: pergola import DB [OPTION]... --table T [--key COLUMNS] FILE",
            "   or: pergola import DB [--graph G] --knowledge FILE"
        },
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ImportCommand implements Runnable {
    private final Console console;

    @Parameters(
            index = "0",
            paramLabel = "DB",
            converter = DatabaseArgument.Converter.class,
            description = "A folder, which is created if it is missing, or a server's http://host:port/v1/db/NAME.")
    DatabaseArgument database;

    @Parameters(
            index = "1..*",
            paramLabel = "FILE",
            description = "A file or folder of vertices, edges or both, perhaps gzipped. - is standard input.")
    List<Path> files = new ArrayList<>();

    @Option(names = "--graph", paramLabel = "G", description = "The graph to fill; main in an empty database.")
    @Nullable
    String graph;

    @Option(
            names = "--knowledge",
            paramLabel = "FILE",
            description = "Entities, claims and evidence, as JSON or NDJSON.")
    @Nullable
    Path knowledge;

    @Mixin
    ImportOptions options;

    ImportCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        if (database instanceof DatabaseArgument.Folder first && Files.isRegularFile(first.folder())) {
            throw new ParameterException(
                    options.spec.commandLine(),
                    first.folder() + " is a file. Name the database's folder first: pergola import DB FILE.");
        } else if (knowledge != null) {
            importKnowledge(knowledge);
            return;
        }
        ImportRequest request = options.request(files);
        long start = System.nanoTime();
        Function<GraphFiles, ImportSummary> importing = target -> {
            try (ProgressLine bar = new ProgressLine(console, "Importing")) {
                // A server says nothing until it has the files.
                bar.advanced("Opening the files", 0);
                return target.importFiles(graph, request, bar);
            }
        };
        ImportSummary summary = database.use(() -> true, !request.dryRun(), importing::apply);
        Reports.imported(summary, Duration.ofNanos(System.nanoTime() - start), console);
    }

    private void importKnowledge(Path file) {
        AllowedOptions.require(options.spec, "An import of knowledge", List.of("--knowledge", "--graph", "--encoding"));
        if (!files.isEmpty()) {
            throw new ParameterException(options.spec.commandLine(), "--knowledge takes one file.");
        }
        ChangeCounts changes = database.use(() -> true, open -> {
            if (graph != null) {
                open.execute("CREATE GRAPH IF NOT EXISTS " + Names.spell(graph));
            }
            return Knowledge.of(graph == null ? open.graph() : open.graph(graph))
                    .importFile(file, options.encoding);
        });
        Reports.changed(
                changes, changes.equals(ChangeCounts.NONE) ? "The graph holds all of it already." : "", console);
    }
}
