package dev.pergola.cli;

import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.OperationReports;
import dev.pergola.cli.terminal.OverviewReports;
import dev.pergola.operations.Approvals;
import dev.pergola.operations.MaintenanceStep;
import dev.pergola.operations.MaintenanceStep.Action;
import dev.pergola.operations.Settlement;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "maintenance",
        description = "Repair, checkpoint or compact a database. Without stage, you both stage and approve.",
        sortOptions = false,
        customSynopsis = {
            "pergola maintenance DB [stage] repair|checkpoint|compact [--graph G]",
            "   or: pergola maintenance DB approve ID | reject ID [--reason TEXT]",
            "   or: pergola maintenance DB [list] | audit"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class MaintenanceCommand implements Runnable {
    enum Verb {
        REPAIR(null, "--graph", "--actor"),
        CHECKPOINT(null, "--graph", "--actor"),
        COMPACT(null, "--graph", "--actor"),
        STAGE("repair|checkpoint|compact", "--graph", "--actor", "--format"),
        APPROVE("[0-9]{1,18}", "--actor", "--format"),
        REJECT("[0-9]{1,18}", "--actor", "--reason", "--format"),
        LIST(null, "--format"),
        AUDIT(null, "--format");

        /** What must follow it, if anything. */
        private final @Nullable String operand;

        @SuppressWarnings("ImmutableEnumChecker") // List.of
        private final List<String> options;

        Verb(@Nullable String operand, String... options) {
            this.operand = operand;
            this.options = List.of(options);
        }
    }

    private final Console console;

    @Spec
    CommandSpec spec;

    @Mixin
    OperationTarget target = new OperationTarget();

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "ACTION",
            description = {
                "repair: rebuild what follows from the records.",
                "checkpoint: move the logs into tables.",
                "compact: give back the room of what was deleted.",
                "stage: ask for one of those, to be approved or rejected within ten minutes.",
                "list: show the open requests.",
                "audit: show every step ever taken."
            })
    Verb verb = Verb.LIST;

    @Parameters(index = "2", arity = "0..1", paramLabel = "WHAT", description = "What to stage, or a request's ID.")
    String operand = "";

    @Option(names = "--graph", paramLabel = "G", description = "Only this graph.")
    @Nullable
    String graph;

    @Option(names = "--actor", paramLabel = "NAME", description = "Who takes the step; the user's name.")
    String actor = System.getProperty("user.name", "");

    @Option(names = "--reason", paramLabel = "TEXT", description = "Why a request is rejected.")
    String reason = "";

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "Of steps: table (the default) or json, one to a line.")
    OverviewReports format = OverviewReports.TABLE;

    MaintenanceCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        checkUsage();
        switch (verb) {
            case REPAIR ->
                OperationReports.repaired(
                        stageAndApprove(Action.REPAIR, "Repair").repairs(), console);
            case CHECKPOINT -> rewritten("Checkpointed", stageAndApprove(Action.CHECKPOINT, "Checkpoint"));
            case COMPACT -> rewritten("Compacted", stageAndApprove(Action.COMPACT, "Compact"));
            case STAGE -> take(desk -> desk.stage(Action.valueOf(operand.toUpperCase(Locale.ROOT)), graph, actor));
            case APPROVE -> {
                Settlement end = target.run(
                        console,
                        "Maintenance",
                        (operations, bar) -> operations.approvals().approve(Long.parseLong(operand), actor, bar));
                format.printStep(end.step(), console);
            }
            case REJECT -> take(desk -> desk.reject(Long.parseLong(operand), actor, reason));
            case LIST -> {
                if (use(desk -> print(desk.open())).isEmpty()) {
                    console.note("No request is open.");
                }
            }
            case AUDIT -> use(this::printTrail);
        }
    }

    private Settlement stageAndApprove(Action action, String task) {
        return target.run(
                console, task, (operations, bar) -> operations.approvals().stageAndApprove(action, graph, actor, bar));
    }

    private void rewritten(String done, Settlement end) {
        OperationReports.rewritten(done, Objects.requireNonNull(end.disk()), console);
    }

    private void take(Function<Approvals, MaintenanceStep> call) {
        format.printStep(use(call), console);
    }

    /** Returns the number of entries. */
    private long printTrail(Approvals desk) {
        long printed = 0;
        for (int more = Approvals.PAGE; more == Approvals.PAGE; printed += more) {
            more = print(desk.audit(printed)).size();
        }
        return printed;
    }

    private List<MaintenanceStep> print(List<MaintenanceStep> steps) {
        steps.forEach(step -> format.printStep(step, console));
        return steps;
    }

    private <T> T use(Function<Approvals, T> call) {
        return target.database.use(
                () -> false, open -> call.apply(open.operations().approvals()));
    }

    private void checkUsage() {
        String name = verb.name().toLowerCase(Locale.ROOT);
        if (!operand.toLowerCase(Locale.ROOT).matches(Objects.requireNonNullElse(verb.operand, ""))) {
            String wanted = verb == Verb.STAGE
                    ? "repair, checkpoint or compact"
                    : verb.operand == null ? "nothing" : "a request's ID";
            throw new ParameterException(spec.commandLine(), name + " takes " + wanted + " after it.");
        }
        AllowedOptions.require(spec, name, verb.options);
    }
}
