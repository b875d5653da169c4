package dev.pergola.soak.bench;

import dev.pergola.soak.data.Dataset;
import java.util.ArrayDeque;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/** Commits 500 changes a second, each on its own: of every twenty, nine add an edge, nine delete one and two change one. */
final class SteadyWriter implements AutoCloseable {
    static final int CHANGES_PER_SECOND = 500;

    private static final long NANOS_PER_CHANGE = 1_000_000_000 / CHANGES_PER_SECOND;
    /** How many edges it adds before it deletes any, so that each stays a while. */
    private static final int BACKLOG = 1000;

    private final Contender.Session session;
    private final Dataset graph;
    private final SplittableRandom random;
    private final ArrayDeque<Map<String, Object>> added = new ArrayDeque<>();
    private final long start = System.nanoTime();
    private final CompletableFuture<Void> writing;
    private volatile long changes;
    private volatile boolean stopped;

    SteadyWriter(Contender.Session session, Dataset graph) {
        this.session = session;
        this.graph = graph;
        this.random = new SplittableRandom(graph.seed());
        this.writing = CompletableFuture.runAsync(this::write, task -> new Thread(task, "steady-writer").start());
    }

    /** Throws if the writer failed or fell behind, since the reads beside it then prove nothing. */
    @Override
    public void close() {
        long due = (System.nanoTime() - start) / NANOS_PER_CHANGE;
        stopped = true;
        writing.join();
        if (changes < 0.95 * due) {
            throw new IllegalStateException("The writer made " + changes + " of " + due + " changes.");
        }
    }

    private void write() {
        for (long change = 0; !stopped; changes = ++change) {
            LockSupport.parkNanos(start + change * NANOS_PER_CHANGE - System.nanoTime());
            if (added.size() < BACKLOG || (change % 2 == 0 && change % 20 != 0)) {
                added.addLast(Statement.ADD_EDGE.draw(random, graph, random.nextBoolean()));
                session.run(Statement.ADD_EDGE, added.getLast(), value -> {});
            } else if (change % 20 < 2) {
                session.run(Statement.REWEIGH_EDGE, added.getFirst(), value -> {});
            } else {
                session.run(Statement.REMOVE_EDGE, added.removeFirst(), value -> {});
            }
        }
    }
}
