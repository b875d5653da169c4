package dev.pergola.cli;

import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.ProgressLine;
import dev.pergola.operations.Operations;
import dev.pergola.operations.Progress;
import java.util.function.BiFunction;
import picocli.CommandLine.Parameters;

/** The database that a command looks after: a folder that it opens, or one that a server holds. */
@SuppressWarnings("NullAway.Init") // picocli fills the field.
final class OperationTarget {
    @Parameters(
            index = "0",
            paramLabel = "DB",
            converter = DatabaseArgument.Converter.class,
            description = "A folder, or a server's http://host:port/v1/db/NAME.")
    DatabaseArgument database;

    /** @param task what the progress bar is called */
    <T> T run(Console console, String task, BiFunction<Operations, Progress, T> operation) {
        return database.use(() -> false, open -> {
            try (ProgressLine bar = new ProgressLine(console, task)) {
                return operation.apply(open.operations(), bar);
            }
        });
    }
}
