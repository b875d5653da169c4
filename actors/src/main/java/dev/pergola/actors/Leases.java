package dev.pergola.actors;

import dev.pergola.storage.graph.Snapshot;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.TimerScheduler;
import org.jspecify.annotations.Nullable;

/** Gives each execution a lease on its snapshot. Those that come soon after each other on one snapshot share it. */
final class Leases {
    sealed interface Command extends DeadLetterSuppression {}

    /** Carries a counted reference on the snapshot. */
    record Run(Snapshot snapshot, Execution execution) implements Command {}

    private record RetireCurrent() implements Command {}

    private record Released() implements Command {}

    static Behavior<Command> create(Duration idleLimit, AtomicInteger held) {
        return Behaviors.setup(
                context -> Behaviors.withTimers(timers -> new Leases(context, timers, idleLimit, held).serving()));
    }

    /** How long a lease takes new executions, and so how long it may outlive the last of them. */
    private static final Duration SHARED_FOR = Duration.ofMillis(250);

    private record Current(Snapshot snapshot, ActorRef<Lease.Command> lease) {}

    private final ActorContext<Command> context;
    private final TimerScheduler<Command> timers;
    private final Duration idleLimit;
    private final AtomicInteger held;
    private @Nullable Current current;

    private Leases(
            ActorContext<Command> context, TimerScheduler<Command> timers, Duration idleLimit, AtomicInteger held) {
        this.context = context;
        this.timers = timers;
        this.idleLimit = idleLimit;
        this.held = held;
    }

    private Behavior<Command> serving() {
        return Behaviors.receive(Command.class)
                .onMessage(Run.class, run -> {
                    leaseOn(run.snapshot()).tell(new Lease.Run(run.execution()));
                    return Behaviors.same();
                })
                .onMessage(RetireCurrent.class, message -> {
                    retireCurrent();
                    return Behaviors.same();
                })
                .onMessage(Released.class, released -> {
                    held.decrementAndGet();
                    return Behaviors.same();
                })
                .build();
    }

    private ActorRef<Lease.Command> leaseOn(Snapshot snapshot) {
        if (current != null && current.snapshot().equals(snapshot)) {
            snapshot.close();
            return current.lease();
        }
        retireCurrent();
        ActorRef<Lease.Command> lease =
                context.spawnAnonymous(Lease.create(snapshot, idleLimit), Dispatcher.CONTROL.selector());
        context.watchWith(lease, new Released());
        held.incrementAndGet();
        current = new Current(snapshot, lease);
        timers.startSingleTimer(new RetireCurrent(), SHARED_FOR);
        return lease;
    }

    private void retireCurrent() {
        if (current != null) {
            current.lease().tell(new Lease.Retire());
            current = null;
        }
    }
}
