package dev.pergola.actors.job;

import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.ChildFailed;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.Terminated;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;

/** The parent of a database's jobs. One that fails, as when its journal cannot be written, stops alone. */
final class JobsActor {
    /** {@code whenStopped} is given what the actor failed with, or null. */
    record Start(
            Behavior<JobActor.Command> job,
            CompletableFuture<ActorRef<JobActor.Command>> started,
            Consumer<@Nullable Throwable> whenStopped)
            implements DeadLetterSuppression {}

    static Behavior<Start> create() {
        return Behaviors.setup(context -> new JobsActor(context).serving());
    }

    private final ActorContext<Start> context;
    private final Map<ActorRef<?>, Start> running = new HashMap<>();

    private JobsActor(ActorContext<Start> context) {
        this.context = context;
    }

    private Behavior<Start> serving() {
        return Behaviors.receive(Start.class)
                .onMessage(Start.class, this::start)
                .onSignal(Terminated.class, this::stopped)
                .build();
    }

    private Behavior<Start> start(Start start) {
        ActorRef<JobActor.Command> job = context.spawnAnonymous(start.job(), DispatcherSelector.sameAsParent());
        context.watch(job);
        running.put(job, start);
        start.started().complete(job);
        return Behaviors.same();
    }

    private Behavior<Start> stopped(Terminated signal) {
        Start start = Objects.requireNonNull(running.remove(signal.getRef()));
        start.whenStopped().accept(signal instanceof ChildFailed failed ? failed.getCause() : null);
        return Behaviors.same();
    }
}
