package dev.pergola.query.procedure;

import dev.pergola.query.algorithm.AlgorithmCall;
import dev.pergola.query.algorithm.Computation;
import dev.pergola.query.algorithm.VertexValues;
import dev.pergola.query.algorithm.input.Collector;
import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Shelf;
import dev.pergola.query.algorithm.vector.Space;
import dev.pergola.query.budget.Holdings;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** One call of an algorithm. It is computed aside while the query waits in slices, and charged as it goes. */
final class AlgorithmRows implements Procedure.Cursor {
    private final Meter meter;
    private final Holdings holdings;
    private final Runnable release = this::close;
    private final Aside<Computation> aside;
    private final Space space;
    private final AtomicLong edgesToCharge = new AtomicLong();
    private final AtomicLong mostEdgesOfOneVertex = new AtomicLong();
    private long memoryCharged;
    private @Nullable Computation finished;
    private int nextVertex;

    AlgorithmRows(AlgorithmCall call, Execution run) {
        this.meter = run.meter();
        this.holdings = run.holdings();
        // A transaction's reader notes what is read, so it serves one thread, and none between slices.
        boolean alone = run.inTransaction();
        if (alone) {
            run.transaction().missedName();
        }
        this.aside = new Aside<>(alone);
        int threads = alone ? 1 : Runtime.getRuntime().availableProcessors();
        this.space = new Space(budgetIn(meter), threads, meter.pool(), meter.scratchFolder(), aside::check);
        GraphReader graph = run.graph();
        holdings.add(release);
        aside.start(() -> compute(call, graph));
    }

    @Override
    public boolean appendNext(ValueVector[] columns, int limit) {
        if (finished == null) {
            Computation computed = aside.awaitBriefly();
            charge();
            if (computed == null) {
                return true;
            }
            finished = computed;
            meter.visitVertices(computed.values().graph().vertexCount());
        }
        VertexValues values = finished.values();
        int until = (int) Math.min(values.graph().vertexCount(), (long) nextVertex + limit);
        int before = columns[0].size();
        for (; nextVertex < until; nextVertex++) {
            if (values.has(nextVertex)) {
                columns[0].appendBits(Layout.VERTICES, values.graph().vertices().id(nextVertex));
                values.appendTo(columns[1], nextVertex);
            }
        }
        int size = columns[0].size();
        Arrays.fill(columns[2].extend(Layout.BOOLEANS, size - before), before, size, finished.converged() ? 1 : 0);
        Arrays.fill(columns[3].extend(Layout.INTEGERS, size - before), before, size, finished.iterations());
        if (nextVertex == values.graph().vertexCount()) {
            close();
            return false;
        }
        return true;
    }

    /** Three quarters of what is free, so that the steps after this one have room too. */
    private static long budgetIn(Meter meter) {
        long left = meter.memoryLeft() / 4 * 3;
        if (meter.memoryLimit() < Space.LEAST_BUDGET || left < Space.LEAST_BYTES) {
            throw meter.outOfMemory();
        }
        MemoryPool pool = meter.pool();
        return Math.max(Space.LEAST_BYTES, Math.min(left, (pool.capacity() - pool.used()) / 4 * 3));
    }

    private Computation compute(AlgorithmCall call, GraphReader graph) {
        Collector.Usage usage = (edges, mostOfOneVertex) -> {
            edgesToCharge.addAndGet(edges);
            mostEdgesOfOneVertex.accumulateAndGet(mostOfOneVertex, Math::max);
        };
        Projection collected = new Collector(graph, call.selection(), new Shelf(space), usage).collectAll(call.reads());
        Computation computation = new Computation(call, collected);
        while (!computation.isFinished()) {
            space.check();
            computation.iterate();
        }
        collected.keepOnly(computation.values().bits());
        return computation;
    }

    private void charge() {
        // The peak first, which may have passed since the last look.
        chargeMemory(space.takePeakBytes());
        chargeMemory(space.bytesHeld());
        meter.expandEdges(edgesToCharge.getAndSet(0), mostEdgesOfOneVertex.get());
        meter.holdFrontier(space.peakFrontier());
        meter.checkClock();
    }

    private void chargeMemory(long bytes) {
        long more = bytes - memoryCharged;
        memoryCharged = bytes;
        meter.countCallersMemory(more);
    }

    private void close() {
        holdings.remove(release);
        aside.stop();
        space.close();
        meter.forgetCallersMemory(memoryCharged);
        memoryCharged = 0;
    }
}
