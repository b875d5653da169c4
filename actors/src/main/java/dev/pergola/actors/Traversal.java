package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.time.Duration;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/**
 * Runs one statement while its caller wants output. After each slice it goes to the back of its dispatcher's queue, so
 * a long query cannot starve a short one.
 */
final class Traversal {
    enum Command implements DeadLetterSuppression {
        /** The caller wants the next output. */
        PULL,
        /** The execution has been cancelled, and its next slice will say so. */
        CANCELLED,
        /** From itself: time for another slice. */
        RESUME,
        /** From itself: the caller has asked for nothing within the idle limit. */
        IDLE
    }

    static Behavior<Command> create(Execution execution, Duration idleLimit) {
        return Behaviors.setup(context -> {
            Traversal traversal = new Traversal(context, execution, idleLimit);
            return execution.attach(context.getSelf()) ? traversal.runSlice() : traversal.awaitingDemand();
        });
    }

    private static final long SLICE_NANOS = 2_000_000;

    /** A scheduler takes no delay beyond some days. Waking early is harmless. */
    private static final long LONGEST_WAIT_NANOS = Duration.ofHours(1).toNanos();

    private final ActorContext<Command> context;
    private final Execution execution;
    private final Duration idleLimit;

    private Traversal(ActorContext<Command> context, Execution execution, Duration idleLimit) {
        this.context = context;
        this.execution = execution;
        this.idleLimit = idleLimit;
    }

    private Behavior<Command> working() {
        return Behaviors.receiveMessage(command -> runSlice());
    }

    private Behavior<Command> awaitingDemand() {
        context.setReceiveTimeout(idleLimit, Command.IDLE);
        return Behaviors.receiveMessage(command -> {
            if (command == Command.IDLE) {
                execution.cancel(new CodedException(
                        ErrorCode.TIMEOUT,
                        "The cursor was not read for " + idleLimit.toMillis() + " ms, and has lost its snapshot."
                                + " Run the query again, or raise idleLimit in the settings."));
            }
            return runSlice();
        });
    }

    private Behavior<Command> runSlice() {
        context.cancelReceiveTimeout();
        Step step = execution.runSlice(SLICE_NANOS);
        ActorRef<Command> self = context.getSelf();
        if (step == null) {
            return Behaviors.stopped();
        } else if (step instanceof Output) {
            return awaitingDemand();
        } else if (step instanceof Step.Waiting waiting) {
            long nanos = Math.max(SLICE_NANOS, Math.min(waiting.nanos(), LONGEST_WAIT_NANOS));
            context.setReceiveTimeout(Duration.ofNanos(nanos), Command.RESUME);
            Waits.then(waiting.until(), () -> self.tell(Command.RESUME));
        } else {
            self.tell(Command.RESUME);
        }
        return working();
    }
}
