package dev.pergola.soak.bench;

import dev.pergola.soak.data.Dataset;
import dev.pergola.storage.value.Vertex;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Warms one workload up, then times each call of three rounds, from text and parameters in to the last row read. */
final class Timing {
    static final int ROUNDS = 3;

    private static final long PAUSE_NANOS = 1_000_000;
    private static final Duration LEAST_WARM_UP = Duration.ofSeconds(1);
    private static final Duration WRITES_BEFORE_TIMING = Duration.ofSeconds(3);

    private final Contender.Session session;
    private final Workload workload;
    private final Statement statement;
    private final Dataset graph;
    private final double effort;
    private SplittableRandom random;
    private boolean graphIsChanging;
    private final List<Object> answer = new ArrayList<>();
    private final Consumer<Object> collect = answer::add;

    /** The effort multiplies the numbers of calls. */
    Timing(Contender.Session session, Workload workload, Dataset graph, double effort) {
        this.session = workload.usesJdbc() ? session.throughJdbc() : session;
        this.workload = workload;
        this.statement = Objects.requireNonNull(workload.statement);
        this.graph = graph;
        this.effort = effort;
        this.random = new SplittableRandom(graph.seed() + workload.name().hashCode());
    }

    Measurement measure() {
        long sumBefore = weightSum();
        // A count of calls means little where one call is the whole workload.
        warmUp(workload.isWholeGraph() ? LEAST_WARM_UP : Duration.ZERO);
        return worstRound().withChecksumOf(weightSum() - sumBefore);
    }

    /** As warm as {@link #measureBesideWrites} gets while it waits for changes to build up. */
    Measurement measureFullyWarm() {
        warmUp(WRITES_BEFORE_TIMING);
        return worstRound();
    }

    /** The answers depend on the writer's progress, so they are not compared. */
    @SuppressWarnings("try") // The writer works for as long as it is open.
    Measurement measureBesideWrites() {
        graphIsChanging = true;
        try (SteadyWriter writer = new SteadyWriter(session, graph)) {
            warmUp(WRITES_BEFORE_TIMING);
            return worstRound();
        }
    }

    private void warmUp(Duration atLeast) {
        int calls = session.runsOnTheJvm()
                ? workload.warmUpCalls
                : Math.min(workload.warmUpCalls, workload.callsPerRound / 4 + 1);
        long start = System.nanoTime();
        do {
            round(calls, false);
        } while (System.nanoTime() - start < atLeast.toNanos() * effort);
    }

    private Measurement worstRound() {
        // Afresh, so that engines that warmed up for different lengths get the same inputs.
        random = new SplittableRandom(~graph.seed() + workload.name().hashCode());
        Measurement worst = round(workload.callsPerRound, true);
        for (int round = 1; round < ROUNDS; round++) {
            worst = worst.worst(round(workload.callsPerRound, true));
        }
        return worst;
    }

    private Measurement round(int calls, boolean timed) {
        long[] nanos = new long[session.startsAfresh() ? 1 : (int) Math.ceil(calls * effort)];
        long checksum = 0;
        for (int call = 0; call < nanos.length; call++) {
            Map<String, Object> parameters = statement.draw(random, graph, timed);
            answer.clear();
            if (timed && workload.pauses()) {
                LockSupport.parkNanos(PAUSE_NANOS);
            }
            nanos[call] = session.time(statement, parameters, collect);
            checksum = 31 * checksum + checksumOfAnswer(parameters);
        }
        return Measurement.ofRound(nanos, checksum);
    }

    /** Engines may cut a list at different rows. Then each row must be in the whole list, and that is what is compared. */
    private long checksumOfAnswer(Map<String, Object> parameters) {
        Statement unlimited = statement.whole();
        if (graphIsChanging || unlimited == null || answer.size() != Statement.LIMIT) {
            return checksum(answer);
        }
        List<Object> whole = new ArrayList<>();
        session.run(unlimited, parameters, whole::add);
        long checksum = checksum(whole);
        for (Object value : answer) {
            if (!whole.remove(value)) {
                throw new IllegalStateException("For " + parameters + ", only the limited query returns " + value);
            }
        }
        return 31 * checksum + Statement.LIMIT;
    }

    /** Reads back what a workload has written. */
    private long weightSum() {
        answer.clear();
        if (statement.writes()) {
            session.run(Statement.SUM, Map.of(), collect);
        }
        return answer.isEmpty() ? 0 : (Long) answer.get(0);
    }

    /** The same in any order. */
    static long checksum(Collection<?> values) {
        long sum = values.size();
        for (Object value : values) {
            sum += new SplittableRandom(hashOf(value)).nextLong();
        }
        return sum;
    }

    /** A vertex counts as the values of its properties, which is how a peer gives it. */
    private static long hashOf(@Nullable Object value) {
        if (value instanceof Vertex vertex) {
            return hashOf(vertex.properties());
        }
        return value instanceof Map<?, ?> properties
                ? checksum(properties.values())
                : value instanceof Long number ? number : Objects.hashCode(value);
    }
}
