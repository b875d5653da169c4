package dev.pergola.cli;

import dev.pergola.Backups;
import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.OperationReports;
import dev.pergola.cli.terminal.ProgressLine;
import dev.pergola.storage.backup.BackupSummary;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "verify",
        description = "Check every byte of a backup against its checksums.",
        customSynopsis = "pergola verify BACKUP")
@SuppressWarnings("NullAway.Init") // picocli fills the field.
final class VerifyCommand implements Runnable {
    private final Console console;

    @Parameters(paramLabel = "BACKUP", description = "A folder that pergola backup wrote.")
    Path backup;

    VerifyCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        BackupSummary summary;
        try (ProgressLine bar = new ProgressLine(console, "Verify")) {
            summary = Backups.verify(backup, bar);
        }
        OperationReports.backup("Verified", summary, console);
    }
}
