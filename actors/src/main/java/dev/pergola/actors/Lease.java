package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.Snapshot;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** Pins one snapshot until it has been retired and its last traversal has ended, and supervises those traversals. */
final class Lease {
    sealed interface Command extends DeadLetterSuppression {}

    record Run(Execution execution) implements Command {}

    /** Nothing more will be run on this lease. */
    record Retire() implements Command {}

    private record Ended(Execution execution) implements Command {}

    /** Takes over a counted reference on the snapshot. */
    static Behavior<Command> create(Snapshot snapshot, Duration idleLimit) {
        return Behaviors.setup(context -> new Lease(context, snapshot, idleLimit).serving());
    }

    private final ActorContext<Command> context;
    private final Snapshot snapshot;
    private final Duration idleLimit;
    private final Set<Execution> executions = new HashSet<>();
    private boolean retired;

    private Lease(ActorContext<Command> context, Snapshot snapshot, Duration idleLimit) {
        this.context = context;
        this.snapshot = snapshot;
        this.idleLimit = idleLimit;
    }

    private Behavior<Command> serving() {
        return Behaviors.receive(Command.class)
                .onMessage(Run.class, run -> start(run.execution()))
                .onMessage(Ended.class, ended -> end(ended.execution()))
                .onMessage(Retire.class, retire -> {
                    retired = true;
                    return stopIfUnused();
                })
                .onSignal(PostStop.class, signal -> {
                    executions.forEach(execution -> execution.abandon(Failures.closed()));
                    snapshot.close();
                    return Behaviors.same();
                })
                .build();
    }

    private Behavior<Command> start(Execution execution) {
        executions.add(execution);
        context.watchWith(
                context.spawnAnonymous(Traversal.create(execution, idleLimit), Dispatcher.TRAVERSALS.selector()),
                new Ended(execution));
        return Behaviors.same();
    }

    private Behavior<Command> end(Execution execution) {
        executions.remove(execution);
        if (!execution.isClosed()) {
            execution.abandon(new CodedException(
                    ErrorCode.INTERNAL_ERROR, "The query's actor stopped before the query had ended."));
        }
        return stopIfUnused();
    }

    private Behavior<Command> stopIfUnused() {
        return retired && executions.isEmpty() ? Behaviors.stopped() : Behaviors.same();
    }
}
