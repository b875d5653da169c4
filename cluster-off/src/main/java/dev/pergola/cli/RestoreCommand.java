package dev.pergola.cli;

import dev.pergola.Backups;
import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.OperationReports;
import dev.pergola.cli.terminal.ProgressLine;
import dev.pergola.operations.DatabaseCheck;
import dev.pergola.storage.backup.RestoreOptions;
import dev.pergola.storage.backup.RestoreSummary;
import dev.pergola.storage.folder.Engines;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Make a new database of a backup, and check it. Nothing is overwritten.",
        customSynopsis = "pergola restore BACKUP DB [OPTION]...",
        sortOptions = false)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class RestoreCommand implements Runnable {
    private final Console console;

    @Parameters(index = "0", paramLabel = "BACKUP", description = "A folder that pergola backup wrote.")
    Path backup;

    @Parameters(
            index = "1",
            paramLabel = "DB",
            converter = DatabaseArgument.Converter.class,
            description = "A missing or empty folder.")
    DatabaseArgument database;

    @Option(names = "--engine", paramLabel = "ENGINE", description = "leveldb or rocksdb; LevelDB where it can load.")
    @Nullable
    String engine;

    @Option(names = "--accept-repairable", description = "Restore a graph with damage that a repair can mend.")
    boolean acceptRepairable;

    RestoreCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        RestoreOptions options = new RestoreOptions(
                engine == null ? Engines.forNewDatabases() : Engines.named(engine), acceptRepairable);
        RestoreSummary summary;
        try (ProgressLine bar = new ProgressLine(console, "Restore")) {
            summary = Backups.restore(backup, database.folder(), options, bar);
        }
        OperationReports.backup("Restored", summary.backup(), console);
        OperationReports.checked(summary.checks(), console);
        if (!new DatabaseCheck(summary.checks()).isClean()) {
            console.warn("Answers may be wrong until you run `pergola maintenance DB repair`.");
        }
    }
}
