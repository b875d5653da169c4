package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import org.jspecify.annotations.Nullable;

/**
 * Runs {@link Step.Parallel}. The scan is dealt out in small portions to lanes, each with its own operators, and their
 * rows go on in the order of the scan: the same rows in the same order, however many lanes there are.
 *
 * <p>Lanes work only in rounds of a few milliseconds, inside {@link #next}. The caller runs the lane with the earliest
 * portion, and idle threads of the common pool may join in for the others. So nothing runs between two slices of a
 * query, and busy cores cost speed but never progress.
 */
final class ScanInParallel implements Operator {
    private static final long FIRST_ROUND_NANOS = 500_000;
    private static final long ROUND_NANOS = 3_000_000;
    private static final long BUDGET_PER_LANE = 16 << 20;
    private static final long WAITING_BYTES_PER_LANE = 1 << 20;

    private final Step.Parallel step;
    private final Execution run;
    private final List<Lane> lanes = new ArrayList<>();
    private @Nullable Portions portions;
    private volatile boolean inRound;
    private long rounds;

    ScanInParallel(Step.Parallel step, Execution run) {
        this.step = step;
        this.run = run;
    }

    @Override
    public @Nullable Batch next() {
        Portions dealt = portions == null ? start() : portions;
        Batch rows = dealt.nextRows();
        if (rows != null) {
            return rows;
        } else if (dealt.exhausted()) {
            lanes.forEach(lane -> lane.meter.close());
            lanes.clear();
            return null;
        }
        runRound(dealt.earliest());
        return Batch.EMPTY;
    }

    private Portions start() {
        long memory = run.meter().memoryLimit();
        int cores = run.inTransaction() ? 1 : Runtime.getRuntime().availableProcessors();
        int count = (int) Math.max(1, Math.min(cores, memory / BUDGET_PER_LANE));
        GraphReader graph = run.graph();
        IdCursor scan = graph.scanVertices(step.scan().label(), 1, graph.vertexIdLimit());
        Portions created = new Portions(scan, Math.min(memory / 16, count * WAITING_BYTES_PER_LANE));
        for (int i = 0; i < count; i++) {
            lanes.add(new Lane(step, created, run.nested(run.meter().lane(count))));
        }
        portions = created;
        return created;
    }

    private void runRound(Portions.@Nullable Portion earliest) {
        Lane own =
                lanes.stream().filter(lane -> lane.holds(earliest)).findFirst().orElse(lanes.get(0));
        long deadline = System.nanoTime() + (rounds == 0 ? FIRST_ROUND_NANOS : ROUND_NANOS);
        own.turn.lock();
        try {
            inRound = true;
            for (Lane lane : lanes) {
                if (rounds > 0 && lane != own && !lane.invited.getAndSet(true)) {
                    ForkJoinPool.commonPool().execute(() -> help(lane));
                }
            }
            while (own.work(earliest) && System.nanoTime() - deadline < 0) {
                // Each call is one bounded piece.
            }
        } finally {
            inRound = false;
            own.turn.unlock();
            lanes.forEach(Lane::awaitRest);
        }
        rounds++;
        lanes.forEach(lane -> run.meter().absorb(lane.meter));
    }

    private void help(Lane lane) {
        lane.invited.set(false);
        if (lane.turn.tryLock()) {
            try {
                while (inRound && lane.work(null)) {
                    // Until the caller ends the round.
                }
            } finally {
                lane.turn.unlock();
            }
        }
    }
}
