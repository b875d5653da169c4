package dev.pergola.cli;

import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.JobReports;
import dev.pergola.cli.terminal.ProgressLine;
import dev.pergola.operations.JobStatus;
import dev.pergola.operations.Jobs;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "jobs",
        description = "Start, watch and steer durable jobs.",
        sortOptions = false,
        customSynopsis = {
            "pergola jobs DB [list]",
            "       pergola jobs DB start ID --table T | --properties [OPTIONS]",
            "       pergola jobs DB status|watch|pause|cancel|resume|remove ID"
        })
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class JobsCommand implements Runnable {
    enum Action {
        LIST,
        START,
        STATUS,
        WATCH,
        PAUSE,
        CANCEL,
        RESUME,
        REMOVE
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
                "start: run algorithms, or go on with the same job.",
                "watch: wait for it, with a progress bar.",
                "pause: stop at the next checkpoint.",
                "cancel: stop at once.",
                "resume: go on from the last checkpoint.",
                "remove: delete its record and workspace."
            })
    Action action = Action.LIST;

    @Parameters(index = "2", arity = "0..1", paramLabel = "ID", description = "The job's operation ID.")
    @Nullable
    String id;

    @Mixin
    AlgorithmJobOptions request = new AlgorithmJobOptions();

    @Option(
            names = "--checkpoints",
            paramLabel = "N",
            converter = Units.Count.class,
            description = "With start or resume: pause after so many.")
    long checkpoints = Jobs.TO_THE_END;

    @Option(
            names = "--detach",
            description = "With start or resume: do not wait. A job works only while its database is open.")
    boolean detach;

    @Option(
            names = "--actor",
            paramLabel = "NAME",
            description = "With pause or cancel: who stops a repair, for the audit trail.")
    String actor = System.getProperty("user.name", "");

    @Option(names = "--format", paramLabel = "FORMAT", description = "table (the default) or json.")
    JobReports format = JobReports.TABLE;

    JobsCommand(Console console) {
        this.console = console;
    }

    @Override
    public void run() {
        checkUsage();
        List<JobStatus> jobs = target.database.use(() -> false, open -> act(open.jobs()));
        if (action == Action.REMOVE) {
            console.note("Removed the job " + id + ".");
        } else if (action == Action.LIST) {
            format.printAll(jobs, console);
        } else {
            format.print(jobs.get(0), console);
        }
    }

    private List<JobStatus> act(Jobs jobs) {
        String job = Objects.requireNonNullElse(id, "");
        return switch (action) {
            case LIST -> jobs.list();
            case START -> List.of(unlessDetached(jobs, jobs.start(request.toJob(job, spec), checkpoints)));
            case RESUME -> List.of(unlessDetached(jobs, jobs.resume(job, checkpoints)));
            case STATUS -> List.of(jobs.status(job));
            case WATCH -> List.of(watch(jobs, job));
            case PAUSE -> List.of(jobs.pause(job, actor));
            case CANCEL -> List.of(jobs.cancel(job, actor));
            case REMOVE -> {
                jobs.remove(job);
                yield List.of();
            }
        };
    }

    private JobStatus unlessDetached(Jobs jobs, JobStatus started) {
        return detach ? started : watch(jobs, started.id());
    }

    private JobStatus watch(Jobs jobs, String job) {
        try (ProgressLine bar = new ProgressLine(console, "Job")) {
            return jobs.await(job, bar);
        }
    }

    private void checkUsage() {
        String name = action.name().toLowerCase(Locale.ROOT);
        if ((id == null) != (action == Action.LIST)) {
            throw new ParameterException(
                    spec.commandLine(), name + (id == null ? " needs a job's ID." : " takes no ID."));
        }
        if (action == Action.RESUME) {
            AllowedOptions.require(spec, name, List.of("--checkpoints", "--detach", "--format"));
        } else if (action == Action.PAUSE || action == Action.CANCEL) {
            AllowedOptions.require(spec, name, List.of("--actor", "--format"));
        } else if (action != Action.START) {
            AllowedOptions.require(spec, name, List.of("--format"));
        }
    }
}
