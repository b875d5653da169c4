package dev.pergola.actors.job;

import com.typesafe.config.Config;
import dev.pergola.actors.journal.OpenJournal;
import dev.pergola.operations.JobState;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.persistence.typed.PersistenceId;
import org.apache.pekko.persistence.typed.javadsl.CommandHandler;
import org.apache.pekko.persistence.typed.javadsl.Effect;
import org.apache.pekko.persistence.typed.javadsl.EffectBuilder;
import org.apache.pekko.persistence.typed.javadsl.EventHandler;
import org.apache.pekko.persistence.typed.javadsl.EventSourcedBehavior;
import org.apache.pekko.persistence.typed.javadsl.RetentionCriteria;

/**
 * One job of any kind. It journals its orders and checkpoints in its database's journal, whichever journal the
 * ActorSystem has for itself, and stops when it has no step to take.
 */
final class JobActor extends EventSourcedBehavior<JobActor.Command, JobEvent, JobRecord> {
    sealed interface Command extends DeadLetterSuppression {}

    /** A job that is running after the order pauses once it has passed so many more checkpoints. */
    record Obey(Order order, long checkpoints, CompletableFuture<JobRecord> obeyed) implements Command {}

    private record Stepped(Checkpoint reached) implements Command {}

    private record StepFailed(CodedException cause) implements Command {}

    static Behavior<Command> create(PersistenceId id, JobRun run) {
        return Behaviors.setup(context -> new JobActor(id, context.getSelf(), run));
    }

    private static final int EVENTS_BETWEEN_SNAPSHOTS = 16;

    private final ActorRef<Command> self;
    private final JobRun run;
    private boolean stepping;
    private long checkpointsLeft;

    private JobActor(PersistenceId id, ActorRef<Command> self, JobRun run) {
        super(id);
        this.self = self;
        this.run = run;
    }

    @Override
    public JobRecord emptyState() {
        return JobRecord.NONE;
    }

    @Override
    public EventHandler<JobRecord, JobEvent> eventHandler() {
        return JobRecord::after;
    }

    @Override
    public CommandHandler<Command, JobEvent, JobRecord> commandHandler() {
        return newCommandHandlerBuilder()
                .forAnyState()
                .onCommand(Obey.class, this::obey)
                .onCommand(Stepped.class, (record, stepped) -> reach(record, stepped.reached()))
                .onCommand(StepFailed.class, (record, failed) -> fail(record, failed.cause()))
                .build();
    }

    private Effect<JobEvent, JobRecord> obey(JobRecord record, Obey command) {
        List<JobEvent> events;
        try {
            events = command.order().eventsFor(record);
        } catch (CodedException refusal) {
            command.obeyed().completeExceptionally(refusal);
            return stepping ? Effect().none() : Effect().stop();
        }
        checkpointsLeft = command.checkpoints();
        EffectBuilder<JobEvent, JobRecord> persisted = Effect().persist(events).thenRun((JobRecord after) -> {
            if (after.state() == JobState.CANCELLED) {
                run.cancelStep();
            }
            command.obeyed().complete(after);
        });
        return goOn(persisted, record, events);
    }

    private Effect<JobEvent, JobRecord> reach(JobRecord record, Checkpoint reached) {
        stepping = false;
        boolean pauses = --checkpointsLeft <= 0 && !reached.last() && record.state() == JobState.RUNNING;
        List<JobEvent> events = List.of(
                record.checkpoint().last()
                        ? new JobEvent.Became(JobState.DONE)
                        : new JobEvent.Reached(reached, pauses ? JobState.PAUSED : record.state()));
        return goOn(Effect().persist(events), record, events);
    }

    private Effect<JobEvent, JobRecord> fail(JobRecord record, CodedException cause) {
        stepping = false;
        if (cause.code() == ErrorCode.DATABASE_CLOSED) {
            return Effect().stop();
        }
        List<JobEvent> events = run.isCancelled() ? List.of() : List.of(JobEvent.Failed.of(cause));
        return goOn(Effect().persist(events), record, events);
    }

    private Effect<JobEvent, JobRecord> goOn(
            EffectBuilder<JobEvent, JobRecord> persisted, JobRecord before, List<JobEvent> events) {
        if (stepping) {
            return persisted;
        }
        JobRecord after = before;
        for (JobEvent event : events) {
            after = after.after(event);
        }
        stepping = after.state() == JobState.RUNNING;
        return stepping ? persisted.thenRun(this::step) : persisted.thenStop();
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The outcome comes back as a message.
    private void step(JobRecord record) {
        run.step(record)
                .whenComplete((reached, error) -> self.tell(
                        error == null
                                ? new Stepped(reached)
                                : new StepFailed((CodedException) Objects.requireNonNull(error.getCause()))));
    }

    @Override
    public String journalPluginId() {
        return OpenJournal.JOURNAL_PLUGIN;
    }

    @Override
    public String snapshotPluginId() {
        return OpenJournal.SNAPSHOT_PLUGIN;
    }

    @Override
    public Optional<Config> journalPluginConfig() {
        return Optional.of(OpenJournal.PLUGIN_SETTINGS);
    }

    @Override
    public Optional<Config> snapshotPluginConfig() {
        return Optional.of(OpenJournal.PLUGIN_SETTINGS);
    }

    @Override
    public RetentionCriteria retentionCriteria() {
        return RetentionCriteria.snapshotEvery(EVENTS_BETWEEN_SNAPSHOTS, 1).withDeleteEventsOnSnapshot();
    }
}
