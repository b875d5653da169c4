package dev.pergola.cli;

import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.OperationReports;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Copy a database, also one that a server holds, into a new folder.",
        customSynopsis = "pergola backup DB TO")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class BackupCommand implements Runnable {
    private final Console console;

    @Mixin
    OperationTarget target = new OperationTarget();

    @Parameters(index = "1", paramLabel = "TO", description = "A missing or empty folder on this machine.")
    Path to;

    BackupCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        OperationReports.backup(
                "Backed up", target.run(console, "Backup", (operations, bar) -> operations.backup(to, bar)), console);
    }
}
