package dev.pergola.actors;

import java.time.Duration;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.Behaviors;

/** The parent of one generation's writer and leases. If either stops, so does the database. */
final class GraphActor {
    /** Callers address these two directly, which saves a hop. */
    record Children(ActorRef<Writer.Command> writer, ActorRef<Leases.Command> leases) {}

    private GraphActor() {}

    static Behavior<Void> create(OpenGraph graph, Duration idleLimit) {
        return Behaviors.setup(context -> {
            Children children = new Children(
                    context.spawn(Writer.create(graph.store(), graph.writer()), "writer", Dispatcher.WRITER.selector()),
                    context.spawn(
                            Leases.create(idleLimit, graph.leasesHeld()), "leases", Dispatcher.CONTROL.selector()));
            context.watch(children.writer());
            context.watch(children.leases());
            graph.actorsStarted(children);
            return Behaviors.empty();
        });
    }
}
