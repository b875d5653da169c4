package dev.pergola.cli;

import dev.pergola.QueryOptions;
import dev.pergola.cli.shell.Connection;
import dev.pergola.cli.shell.PipedShell;
import dev.pergola.cli.shell.TerminalShell;
import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.ResultFormat;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "shell", description = "Type statements, or pipe them in, and see their results.", sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ShellCommand implements Runnable {
    private final Console console;

    @Parameters(
            index = "0",
            paramLabel = "DB",
            converter = DatabaseArgument.Converter.class,
            description = "A folder, or http://host:port/v1/db/NAME with PERGOLA_TOKEN set.")
    DatabaseArgument database;

    @Option(names = "--graph", paramLabel = "G", description = "The graph to start with.")
    @Nullable
    String graph;

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default), csv or json.")
    ResultFormat format = ResultFormat.TABLE;

    @Option(names = "--history", paramLabel = "FILE", description = "Where to keep the history: ~/.pergola_history.")
    @Nullable
    Path history;

    @Mixin
    BudgetOptions budget;

    ShellCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        QueryOptions options =
                budget.applyTo(QueryOptions.DEFAULT.withGraph(graph).withoutTimeout());
        try (Connection connection = new Connection(database::open, options)) {
            if (console.isInteractive()) {
                String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
                TerminalShell.run(connection, format, history != null ? history : Path.of(home, ".pergola_history"));
            } else {
                PipedShell.run(connection, format, console);
            }
        }
    }
}
