package dev.pergola.cli;

import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.OperationReports;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "maintenance",
        description = "Repair, checkpoint or compact a database.",
        customSynopsis = "pergola maintenance DB repair|checkpoint|compact [--graph G]")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class MaintenanceCommand implements Runnable {
    enum Action {
        REPAIR,
        CHECKPOINT,
        COMPACT
    }

    private final Console console;

    @Mixin
    OperationTarget target = new OperationTarget();

    @Parameters(
            index = "1",
            paramLabel = "ACTION",
            description = {
                "repair: rebuild what follows from the records.",
                "checkpoint: move the logs into tables.",
                "compact: give back the room of what was deleted."
            })
    Action action;

    @Option(names = "--graph", paramLabel = "G", description = "Only this graph.")
    @Nullable
    String graph;

    MaintenanceCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        switch (action) {
            case REPAIR ->
                OperationReports.repaired(
                        target.run(console, "Repair", (operations, bar) -> operations.repair(graph, bar)), console);
            case CHECKPOINT ->
                OperationReports.rewritten(
                        "Checkpointed",
                        target.run(console, "Checkpoint", (operations, bar) -> operations.checkpoint(graph, bar)),
                        console);
            case COMPACT ->
                OperationReports.rewritten(
                        "Compacted",
                        target.run(console, "Compact", (operations, bar) -> operations.compact(graph, bar)),
                        console);
        }
    }
}
