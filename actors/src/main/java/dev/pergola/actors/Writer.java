package dev.pergola.actors;

import dev.pergola.storage.graph.FoldTask;
import dev.pergola.storage.graph.GraphStore;
import dev.pergola.storage.graph.Proposal;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import org.apache.pekko.actor.DeadLetterSuppression;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.PostStop;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The only one that writes a graph's keyspace. It runs no query, and has pages folded on other threads. */
final class Writer {
    sealed interface Command extends DeadLetterSuppression {}

    sealed interface Request extends Command {
        Ticket ticket();
    }

    record Commit(
            Proposal proposal, Ticket ticket, @Nullable Ticket turn) implements Request {}

    record InSteps(SteppedWrite.Starter starter, Ticket ticket) implements Request {}

    record TakeTurn(Ticket ticket) implements Request {}

    record GiveBack(Ticket turn) implements Command {}

    /** Sent to itself, so that the requests already in the mailbox join the group. */
    private record Round() implements Command {}

    private record Tick() implements Command {}

    private record Folded() implements Command {}

    static Behavior<Command> create(GraphStore store, WriterLine line) {
        return Behaviors.setup(context -> Behaviors.withTimers(timers -> {
            timers.startTimerWithFixedDelay(new Tick(), IDLE_AFTER);
            return new Writer(context, store, line).serving();
        }));
    }

    private static final Duration IDLE_AFTER = Duration.ofSeconds(1);

    private record Fold(FoldTask task, CompletableFuture<Void> run) {}

    private final ActorContext<Command> context;
    private final GraphStore store;
    private final WriteQueue queue;
    private final Executor folding;
    private boolean roundDue;
    private boolean wroteSinceTick;
    private boolean idle;
    private @Nullable Fold fold;

    private Writer(ActorContext<Command> context, GraphStore store, WriterLine line) {
        this.context = context;
        this.store = store;
        this.queue = new WriteQueue(store, line);
        this.folding = context.getSystem().dispatchers().lookup(Dispatcher.FOLDS.selector());
    }

    private Behavior<Command> serving() {
        return Behaviors.receive(Command.class)
                .onMessage(Request.class, request -> after(() -> queue.add(request)))
                .onMessage(Round.class, round -> after(this::runRound))
                .onMessage(GiveBack.class, message -> after(() -> queue.endTurn(message.turn())))
                .onMessage(Tick.class, tick -> after(this::noteTick))
                .onMessage(Folded.class, folded -> after(this::foldMore))
                .onSignal(PostStop.class, signal -> {
                    queue.stop();
                    finishFold();
                    return Behaviors.same();
                })
                .build();
    }

    private Behavior<Command> after(Runnable action) {
        action.run();
        if (!roundDue && queue.hasWork()) {
            roundDue = true;
            context.getSelf().tell(new Round());
        }
        return Behaviors.same();
    }

    private void runRound() {
        roundDue = false;
        wroteSinceTick = true;
        idle = false;
        queue.runRound();
        startFold();
    }

    private void noteTick() {
        idle = !wroteSinceTick;
        wroteSinceTick = false;
        startFold();
    }

    private void foldMore() {
        if (finishFold()) {
            startFold();
        }
    }

    private void startFold() {
        try {
            FoldTask task = fold == null ? store.nextFold(idle) : null;
            if (task != null) {
                fold = new Fold(task, CompletableFuture.runAsync(task, folding));
                // Not pipeToSelf: Pekko's log of dead letters fails on the null of a future without a value.
                ActorRef<Command> self = context.getSelf();
                Waits.then(fold.run(), () -> self.tell(new Folded()));
            }
        } catch (RuntimeException | Error thrown) {
            warn(thrown);
        }
    }

    /** Returns whether the fold worked. One that did not leaves its deltas in place, which is slower but not wrong. */
    private boolean finishFold() {
        Fold finished = fold;
        fold = null;
        if (finished == null) {
            return false;
        }
        try {
            try {
                finished.run().join();
            } finally {
                store.install(finished.task());
            }
            return true;
        } catch (RuntimeException | Error thrown) {
            warn(thrown);
            return false;
        }
    }

    private static void warn(Throwable thrown) {
        LoggerFactory.getLogger(Writer.class).warn("Could not fold commits into pages.", thrown);
    }
}
