package dev.pergola.cli;

import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.OverviewReports;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

@Command(
        name = "overview",
        description = "Show what a database holds and does, or a sample of a graph.",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class OverviewCommand implements Runnable {
    private final Console console;

    @Spec
    CommandSpec spec;

    @Mixin
    OperationTarget target = new OperationTarget();

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default) or json.")
    OverviewReports format = OverviewReports.TABLE;

    @Option(
            names = "--sample",
            paramLabel = "N",
            description = "Print up to N vertices with some of their edges, as JSON.")
    @Nullable
    Long sample;

    @Option(names = "--graph", paramLabel = "G", description = "The graph to sample.")
    @Nullable
    String graph;

    OverviewCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        Long most = sample;
        if (most != null) {
            OverviewReports.print(
                    target.database.use(
                            () -> false, open -> (graph == null ? open.graph() : open.graph(graph)).sample(most)),
                    console);
        } else if (graph != null) {
            throw new ParameterException(
                    spec.commandLine(), "--graph goes with --sample. An overview shows all graphs.");
        } else {
            format.printOverview(
                    target.database.use(() -> false, open -> open.operations().overview()), console);
        }
    }
}
