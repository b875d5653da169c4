package dev.pergola.actors.job;

import dev.pergola.storage.error.CodedException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.ChildFailed;
import org.apache.pekko.actor.typed.DispatcherSelector;
import org.apache.pekko.actor.typed.Terminated;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** The parent of a database's jobs. One that fails, as when its journal cannot be written, stops alone. */
final class JobsActor {
    record Start(Behavior<?> job, JobRun<?> run, Runnable whenStopped) implements DeadLetterSuppression {}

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
        ActorRef<?> job = context.spawnAnonymous(start.job(), DispatcherSelector.sameAsParent());
        context.watch(job);
        running.put(job, start);
        return Behaviors.same();
    }

    private Behavior<Start> stopped(Terminated signal) {
        Start start = Objects.requireNonNull(running.remove(signal.getRef()));
        if (signal instanceof ChildFailed failed) {
            Throwable cause = failed.getCause();
            start.run().failed(cause.getCause() instanceof CodedException coded ? coded : cause);
        }
        start.whenStopped().run();
        return Behaviors.same();
    }
}
