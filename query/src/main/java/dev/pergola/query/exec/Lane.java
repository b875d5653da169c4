package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.Weight;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.span.LoadWatch;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** One copy of the operators of a {@link Step.Parallel}. It serves the thread that holds its turn. */
final class Lane {
    private static final int FIRST_PORTION = 16;

    /** Portions grow or shrink so that each takes between these numbers of calls. */
    private static final int FEW_CALLS = 48;

    private static final int MANY_CALLS = 256;

    final ReentrantLock turn = new ReentrantLock();

    /** Whether a task that would join in for this lane is waiting for a thread. */
    final AtomicBoolean invited = new AtomicBoolean();

    final Meter meter;

    private final Step.Parallel step;
    private final Portions portions;
    private final BranchRun operators;
    private final int[] slots;
    private final ValueVector vertices = new ValueVector();
    private final Batch fed = new Batch();
    private Portions.@Nullable Portion portion;
    private int portionSize = FIRST_PORTION;
    private long calls;
    private long sum;

    Lane(Step.Parallel step, Portions portions, Execution run) {
        List<Step> afterScan =
                new ArrayList<>(step.steps().subList(1, step.steps().size()));
        afterScan.add(new Step.Project(step.slots(), step.values()));
        this.step = step;
        this.portions = portions;
        this.meter = run.meter();
        this.operators = new BranchRun(new Branch(afterScan, List.of(), List.of()), step.origin(), run);
        this.slots = Slot.indexes(step.slots());
    }

    boolean holds(Portions.@Nullable Portion wanted) {
        return portion != null && portion == wanted;
    }

    /** Waits until no thread is at work in it. */
    @SuppressWarnings("LockNotBeforeTry") // Nothing lies between the two calls.
    void awaitRest() {
        turn.lock();
        turn.unlock();
    }

    /**
     * Does a bounded piece of work, or returns false if there is none to do now. While too many rows are waiting, only
     * the portion that they wait for goes on.
     */
    boolean work(Portions.@Nullable Portion awaited) {
        Portions.Portion current = portion;
        if (portions.isFull() && (current == null || current != awaited || current.hasRows())) {
            return false;
        } else if (current == null) {
            return takePortion();
        }
        Runnable outerWatch = LoadWatch.swap(meter::checkClock);
        try {
            advance(current);
            return true;
        } catch (RuntimeException | Error thrown) {
            current.fail(thrown);
            portion = null;
            return false;
        } finally {
            LoadWatch.swap(outerWatch);
        }
    }

    private boolean takePortion() {
        vertices.clear();
        portion = portions.deal(vertices, portionSize);
        fed.reset(vertices.size()).put(step.scan().vertex().index(), vertices);
        operators.begin(fed, 0);
        meter.findCandidates(vertices.size());
        meter.noteRows(step.scan(), vertices.size(), 0, 0);
        calls = 0;
        sum = 0;
        return portion != null;
    }

    private void advance(Portions.Portion current) {
        calls++;
        Batch rows = operators.next();
        if (rows == null) {
            finish(current);
        } else if (rows.size() > 0) {
            ValueVector[] values = rows.columns(slots);
            if (step.summed()) {
                sum = Weight.plus(sum, Weight.sum(values[0].bits(), rows.size()));
            } else {
                current.add(slots, values, rows.size(), meter);
            }
        }
    }

    private void finish(Portions.Portion current) {
        if (sum != 0) {
            ValueVector total = new ValueVector();
            total.appendBits(Layout.INTEGERS, sum);
            current.add(slots, new ValueVector[] {total}, 1, meter);
        }
        if (calls > MANY_CALLS) {
            portionSize = Math.max(1, portionSize / 2);
        } else if (calls < FEW_CALLS && vertices.size() == portionSize) {
            portionSize = Batch.sizeAfter(portionSize);
        }
        current.finish();
        portion = null;
    }
}
