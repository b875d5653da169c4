package dev.pergola.cli;

import dev.pergola.Export;
import dev.pergola.Pergola;
import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.ProgressLine;
import dev.pergola.cli.terminal.Reports;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.storage.error.CodedException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "export",
        description = "Write one snapshot of a graph as files that import back to an equal graph.",
        customSynopsis = "pergola export DB [--graph G] --format json|graphml|csv [--raw] --out PATH",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ExportCommand implements Runnable {
    private final Console console;

    @Spec
    CommandSpec spec;

    @Parameters(
            paramLabel = "DB",
            converter = DatabaseArgument.Converter.class,
            description = "A folder, or a server's http://host:port/v1/db/NAME.")
    DatabaseArgument database;

    @Option(names = "--graph", paramLabel = "G", description = "The graph, if there are several.")
    @Nullable
    String graph;

    @Option(names = "--format", paramLabel = "FORMAT", required = true, description = "json, graphml or csv.")
    String format;

    @Option(names = "--raw", description = "For programs: CSV without the guard against spreadsheet formulas.")
    boolean raw;

    @Option(
            names = "--out",
            paramLabel = "PATH",
            required = true,
            description = "A file; for csv a new or empty folder; - for standard output, where csv is a ZIP archive.")
    Path out;

    ExportCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        ExportFormat chosen = format();
        console.note(database.use(() -> false, open -> write(open, chosen)));
    }

    private String write(Pergola open, ExportFormat chosen) {
        try (Export export = open.export(graph, chosen)) {
            try (ProgressLine bar = new ProgressLine(console, "Exporting")) {
                if (out.toString().equals("-")) {
                    export.writeTo(console.bytesOut(), bar);
                } else {
                    export.writeTo(out, bar);
                }
            }
            if (Files.isDirectory(out) && out.toString().endsWith(".csv")) {
                console.warn(out
                        + " is a folder, with a file for each label. For one file, use pergola query --format csv.");
            }
            if (export.vertices() == 0
                    && !open.operations().overview().tableRows().isEmpty()) {
                console.warn(
                        "An export holds one graph, and no table. For a table's rows, use pergola query --format csv.");
            }
            return "Exported " + Reports.elements(export.vertices(), export.edges()) + ".";
        }
    }

    private ExportFormat format() {
        try {
            return ExportFormat.named(format, raw);
        } catch (CodedException e) {
            throw new ParameterException(spec.commandLine(), e.getMessage(), e);
        }
    }
}
