package dev.pergola.actors;

import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** The root of one database's actors. It stops when told to, when a graph's actors fail, or with its ActorSystem. */
final class DatabaseActor {
    sealed interface Command extends DeadLetterSuppression {}

    record StartGraph(OpenGraph graph) implements Command {}

    /** Runs the action once the graph's actors are gone. */
    record StopGraph(OpenGraph graph, Runnable then) implements Command {}

    record StartJobs(Behavior<?> parent) implements Command {}

    record Stop() implements Command {}

    private record GraphStopped(Runnable then) implements Command {}

    /** {@code whenStopped} runs after every actor of the database has stopped. */
    static Behavior<Command> create(Duration idleLimit, Runnable whenStopped) {
        return Behaviors.setup(context -> new DatabaseActor(context, idleLimit).serving(whenStopped));
    }

    private final ActorContext<Command> context;
    private final Duration idleLimit;
    private final Map<OpenGraph, ActorRef<Void>> graphs = new HashMap<>();
    private long started;

    private DatabaseActor(ActorContext<Command> context, Duration idleLimit) {
        this.context = context;
        this.idleLimit = idleLimit;
    }

    private Behavior<Command> serving(Runnable whenStopped) {
        return Behaviors.receive(Command.class)
                .onMessage(StartGraph.class, message -> start(message.graph()))
                .onMessage(StopGraph.class, this::stop)
                .onMessage(StartJobs.class, jobs -> {
                    context.watch(context.spawn(jobs.parent(), "jobs", Dispatcher.CONTROL.selector()));
                    return Behaviors.same();
                })
                .onMessage(GraphStopped.class, stopped -> {
                    stopped.then().run();
                    return Behaviors.same();
                })
                .onMessage(Stop.class, stop -> Behaviors.stopped())
                .onSignal(PostStop.class, signal -> {
                    whenStopped.run();
                    return Behaviors.same();
                })
                .build();
    }

    private Behavior<Command> start(OpenGraph graph) {
        ActorRef<Void> actor =
                context.spawn(GraphActor.create(graph, idleLimit), "graph-" + ++started, Dispatcher.CONTROL.selector());
        context.watch(actor);
        graphs.put(graph, actor);
        return Behaviors.same();
    }

    private Behavior<Command> stop(StopGraph message) {
        ActorRef<Void> actor = graphs.remove(message.graph());
        if (actor == null) {
            message.then().run();
        } else {
            context.unwatch(actor);
            context.watchWith(actor, new GraphStopped(message.then()));
            context.stop(actor);
        }
        return Behaviors.same();
    }
}
