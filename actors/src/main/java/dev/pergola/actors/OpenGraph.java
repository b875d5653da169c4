package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.folder.Generation;
import dev.pergola.storage.graph.GraphStore;
import dev.pergola.storage.graph.Snapshot;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One generation of a graph while it is open: its store, its users, and its actors once it needs them. Thread-safe. */
final class OpenGraph {
    private final String name;
    private final long generation;
    private final GraphStore store;
    private final ActorTree tree;
    private final WriterLine writer;
    private final AtomicInteger leasesHeld = new AtomicInteger();
    private final AtomicBoolean actorsAsked = new AtomicBoolean();
    private final CompletableFuture<GraphActor.Children> actors = new CompletableFuture<>();

    /** One more than those who have entered, until it is retired. */
    private final AtomicInteger users = new AtomicInteger(1);

    private @Nullable Generation retired;
    private boolean closed;

    /** A blank one, of generation 0, is empty, and stands in for the first graph, or for the tables' keyspace, until that is created. */
    OpenGraph(String name, long generation, GraphStore store, ActorTree tree, int maxWaitingCommits) {
        this.name = name;
        this.generation = generation;
        this.store = store;
        this.tree = tree;
        this.writer = new WriterLine(
                name,
                maxWaitingCommits,
                command -> withActors(children -> children.writer().tell(command)));
    }

    boolean isBlank() {
        return generation == 0;
    }

    /** No other graph of the database has had this number. */
    long generation() {
        return generation;
    }

    boolean holdsTables() {
        return name.equals(GraphName.TABLES.text());
    }

    GraphStore store() {
        return store;
    }

    GraphName exactName() {
        return new GraphName(name, true);
    }

    boolean hasName(String wanted) {
        return wanted.equals(name);
    }

    /** The newest snapshot, for one who has entered. If there is none to be had, the graph is left. */
    Snapshot acquireOrLeave() {
        try {
            return store.acquire();
        } catch (CodedException gone) {
            leave();
            throw gone;
        }
    }

    WriterLine writer() {
        return writer;
    }

    AtomicInteger leasesHeld() {
        return leasesHeld;
    }

    /** Keeps this generation on disk until {@link #leave}. False if it is gone; its successor is then in place. */
    boolean enter() {
        return users.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
    }

    void leave() {
        if (users.decrementAndGet() == 0) {
            tree.tell(new DatabaseActor.StopGraph(this, () -> Background.UNBOUNDED.execute(this::close)));
        }
    }

    void lease(Leases.Run run) {
        withActors(children -> children.leases().tell(run));
    }

    void actorsStarted(GraphActor.Children children) {
        actors.complete(children);
    }

    /** Has the generation deleted after its last user. */
    synchronized void retire(Generation generation) {
        retired = generation;
        leave();
    }

    synchronized boolean isClosed() {
        return closed;
    }

    /** For when its writer has stopped. Failing costs only a slower start, since pages are derived from the keys. */
    synchronized void storePages(Duration limit) {
        try {
            store.storePages(limit);
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(OpenGraph.class).warn("Could not store the pages of graph {}.", name, e);
        }
    }

    /** For when its actors have stopped. A generation that cannot be deleted now is deleted by the next open. */
    synchronized void close() {
        if (closed) {
            return;
        }
        closed = true;
        try {
            store.close();
            if (retired != null) {
                retired.delete();
            }
        } catch (RuntimeException e) {
            LoggerFactory.getLogger(OpenGraph.class).warn("Could not release the files of graph {}.", name, e);
        }
    }

    @SuppressWarnings("FutureReturnValueIgnored") // If the actors never start, the database answers those who wait.
    private void withActors(Consumer<GraphActor.Children> action) {
        if (!actorsAsked.get() && actorsAsked.compareAndSet(false, true)) {
            tree.tell(new DatabaseActor.StartGraph(this));
        }
        actors.thenAccept(action);
    }
}
