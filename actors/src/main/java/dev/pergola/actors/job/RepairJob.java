package dev.pergola.actors.job;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.RepairProgress;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletionException;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.persistence.typed.PersistenceId;
import org.apache.pekko.persistence.typed.javadsl.CommandHandler;
import org.apache.pekko.persistence.typed.javadsl.Effect;
import org.apache.pekko.persistence.typed.javadsl.EventHandler;
import org.apache.pekko.persistence.typed.javadsl.SignalHandler;
import org.jspecify.annotations.Nullable;

/**
 * Takes one graph's unfinished repair, or else a new one, to its end, and stops. The journal says that a repair is
 * under way; the graph says exactly where, and is never behind the journal by more than steps that changed nothing.
 */
final class RepairJob extends JournalledJob<RepairJob.Command, RepairEvent, RepairState> {
    sealed interface Command extends DeadLetterSuppression {}

    private record Begin() implements Command {}

    private record Stepped(RepairProgress progress) implements Command {}

    private record StepFailed(Throwable cause) implements Command {}

    static Behavior<Command> create(PersistenceId id, String graph, JobHost host, JobRun<RepairProgress> run) {
        return Behaviors.setup(context -> {
            context.getSelf().tell(new Begin());
            return new RepairJob(id, context.getSelf(), graph, host, run);
        });
    }

    /** After any other failure the job stays unfinished. */
    private static final Set<ErrorCode> HOPELESS =
            Set.of(ErrorCode.GRAPH_NOT_FOUND, ErrorCode.CORRUPT_STORE, ErrorCode.UNSUPPORTED_FORMAT);

    private final ActorRef<Command> self;
    private final String graph;
    private final JobHost host;
    private final JobRun<RepairProgress> run;
    private JobHost.@Nullable RepairSteps steps;

    private RepairJob(
            PersistenceId id, ActorRef<Command> self, String graph, JobHost host, JobRun<RepairProgress> run) {
        super(id);
        this.self = self;
        this.graph = graph;
        this.host = host;
        this.run = run;
    }

    @Override
    public RepairState emptyState() {
        return RepairState.IDLE;
    }

    @Override
    public EventHandler<RepairState, RepairEvent> eventHandler() {
        return RepairState::after;
    }

    @Override
    public CommandHandler<Command, RepairEvent, RepairState> commandHandler() {
        return newCommandHandlerBuilder()
                .forAnyState()
                .onCommand(Begin.class, (state, begin) -> begin(state))
                .onCommand(Stepped.class, (state, stepped) -> record(state, stepped.progress()))
                .onCommand(StepFailed.class, (state, failed) -> stop(failed.cause()))
                .build();
    }

    @Override
    public SignalHandler<RepairState> signalHandler() {
        return newSignalHandlerBuilder()
                .onSignal(PostStop.instance(), state -> {
                    if (steps != null) {
                        steps.close();
                    }
                })
                .build();
    }

    private Effect<RepairEvent, RepairState> begin(RepairState state) {
        return state.run() != null
                ? Effect().none().thenRun(this::step)
                : Effect()
                        .persist(new RepairEvent.Started(UUID.randomUUID().toString()))
                        .thenRun(this::step);
    }

    private void step(RepairState state) {
        if (steps == null) {
            steps = host.repair(graph, Objects.requireNonNull(state.run()));
        }
        steps.next()
                .whenComplete(
                        (progress, error) -> self.tell(error == null ? new Stepped(progress) : new StepFailed(error)));
    }

    private Effect<RepairEvent, RepairState> record(RepairState state, RepairProgress progress) {
        run.reached(progress);
        if (progress.isDone()) {
            return Effect()
                    .persist(new RepairEvent.Finished(progress.examined(), progress.mended()))
                    .thenRun(run::finished)
                    .thenStop();
        } else if (progress.phase() > state.phase()) {
            return Effect()
                    .persist(new RepairEvent.PhaseReached(progress.phase(), progress.examined(), progress.mended()))
                    .thenRun(this::step);
        }
        return Effect().none().thenRun(this::step);
    }

    private Effect<RepairEvent, RepairState> stop(Throwable thrown) {
        Throwable cause =
                thrown instanceof CompletionException && thrown.getCause() != null ? thrown.getCause() : thrown;
        run.failed(cause);
        return cause instanceof CodedException coded && HOPELESS.contains(coded.code())
                ? Effect()
                        .persist(new RepairEvent.Abandoned(coded.code().text(), String.valueOf(coded.getMessage())))
                        .thenStop()
                : Effect().stop();
    }
}
