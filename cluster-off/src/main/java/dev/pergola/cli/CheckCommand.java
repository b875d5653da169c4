package dev.pergola.cli;

import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.OperationReports;
import dev.pergola.operations.DatabaseCheck;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = "Read every block and check every invariant. Exit with 1 if anything is wrong.",
        customSynopsis = "pergola check DB [--graph G]")
final class CheckCommand implements Runnable {
    private final Console console;

    @Mixin
    OperationTarget target = new OperationTarget();

    @Option(names = "--graph", paramLabel = "G", description = "Only this graph.")
    @Nullable
    String graph;

    CheckCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        DatabaseCheck check = target.run(console, "Check", (operations, bar) -> operations.check(graph, bar));
        try {
            OperationReports.checked(check.graphs(), console);
            console.flush();
        } catch (Console.OutputClosed expected) {
            // The exit status must still tell of damage.
        }
        if (!check.isClean()) {
            throw new CodedException(
                    ErrorCode.CORRUPT_STORE,
                    check.isRepairable()
                            ? "The database is damaged, but its records are sound. Run `pergola maintenance DB repair`."
                            : "The database is damaged, and a repair cannot mend all of it. Keep a copy of the folder,"
                                    + " and run `pergola restore` on a backup.");
        }
    }
}
