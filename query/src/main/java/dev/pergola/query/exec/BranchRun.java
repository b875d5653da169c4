package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs a {@link Branch} for the rows of one batch after another, and says which row each result comes from. Results
 * come in the order of those rows.
 *
 * <p>If the branch takes batches, one pipeline serves them all, so a hash table in it is built once. Otherwise each row
 * gets a pipeline of its own.
 */
final class BranchRun {
    private final Branch branch;
    private final int originSlot;
    private final boolean takesBatches;
    private final Execution run;
    private final Batch fed = new Batch();
    private final ValueVector origins = new ValueVector();
    private int[] fedRows = IntArrays.EMPTY_ARRAY;
    private @Nullable Operator pipeline;
    private @Nullable Execution pipelineRun;

    /** The memory that the pipeline has charged. */
    private long held;

    private Batch rows = Batch.EMPTY;
    private int nextRow;
    private boolean waiting;
    private boolean drained;

    BranchRun(Branch branch, Slot origin, Execution run) {
        this.branch = branch;
        this.originSlot = origin.index();
        this.takesBatches = branch.takesBatches();
        this.run = run;
    }

    /** Starts on a batch's rows from a position on. The results of the last batch are used up, or abandoned. */
    void begin(Batch batch, int from) {
        rows = batch;
        nextRow = from;
        drained = true;
    }

    /** Some results, or none yet; null once the batch has no more. */
    @Nullable
    Batch next() {
        if (drained) {
            if (nextRow == rows.size()) {
                return null;
            }
            feed(takesBatches ? rows.size() - nextRow : 1);
        }
        long before = run.meter().memory();
        Batch results;
        try {
            pipeline = pipeline == null ? open() : pipeline;
            results = pipeline.next();
        } finally {
            held += run.meter().memory() - before;
        }
        run.meter().work(1);
        if (results == null) {
            abandon();
            return Batch.EMPTY;
        }
        return results;
    }

    /** For each of the results that {@link #next} gave last, the position of its row. */
    long[] origins(Batch results) {
        if (takesBatches) {
            return results.column(originSlot).bits();
        }
        long[] same = new long[results.size()];
        Arrays.fill(same, nextRow - 1);
        return same;
    }

    /** Whether the pipeline was last given more than one row. */
    boolean servesSeveralRows() {
        return fed.size() > 1;
    }

    /** Drops the work in progress, and its memory. */
    void abandon() {
        long before = run.meter().memory();
        if (pipelineRun != null) {
            pipelineRun.abandon();
        }
        // A search or an algorithm that was cut short has just released its own share.
        run.meter().release(held - (before - run.meter().memory()));
        held = 0;
        pipeline = null;
        drained = true;
    }

    private void feed(int count) {
        fedRows = IntArrays.grow(fedRows, count, 0);
        origins.clear();
        long[] positions = origins.extend(Layout.INTEGERS, count);
        for (int i = 0; i < count; i++) {
            fedRows[i] = nextRow + i;
            positions[i] = fedRows[i];
        }
        fed.reset(rows, nextRow == 0 ? null : fedRows, count).put(originSlot, origins);
        nextRow += count;
        waiting = true;
        drained = false;
    }

    /** The pipeline asks for more only when it has given all results of the rows before. */
    private @Nullable Batch source() {
        if (waiting) {
            waiting = false;
            return fed;
        }
        drained = takesBatches;
        return takesBatches ? Batch.EMPTY : null;
    }

    private Operator open() {
        Execution own = run.nested();
        pipelineRun = own;
        List<Step> steps = branch.steps();
        Operator operator = this::source;
        int from = 0;
        for (int i = 0; i < steps.size(); i++) {
            if (Branch.dropsSlots(steps.get(i))) {
                operator = new WithOuterSlots(Pipeline.open(steps.subList(from, i + 1), operator, own));
                own = Pipeline.after(steps.subList(from, i + 1), own);
                from = i + 1;
            }
        }
        return Pipeline.open(steps.subList(from, steps.size()), operator, own);
    }

    /** Gives rows the values of the one row that their pipeline runs for. */
    private final class WithOuterSlots extends Mapping {
        private final Batch output = new Batch();

        WithOuterSlots(Operator input) {
            super(input);
        }

        @Override
        Batch map(Batch batch) {
            output.reset(batch, null, batch.size());
            for (Slot slot : branch.outer()) {
                ValueVector column = new ValueVector();
                Vectors.repeat(fed.column(slot.index()).get(0), batch.size(), column);
                output.put(slot.index(), column);
            }
            return output;
        }
    }
}
