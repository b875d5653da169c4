package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.RowStore;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Concat;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Runs {@link Concat}. It holds its input, which each branch reads in turn. */
final class ConcatRows implements Operator {
    private final Concat step;
    private final Execution run;
    private final int[] read;
    private final RowStore given;
    private final Batch output = new Batch();
    private @Nullable Operator input;
    private @Nullable Operator pipeline;
    private int branch;

    /** The memory that the current branch has charged. */
    private long held;

    ConcatRows(Concat step, Operator input, Execution run) {
        this.step = step;
        this.run = run;
        this.read = Slot.indexes(step.reads());
        this.given = new RowStore(read.length, 0, run.meter());
        this.input = input;
    }

    @Override
    public @Nullable Batch next() {
        if (input != null) {
            Batch rows = input.next();
            if (rows == null) {
                input = null;
            } else if (rows.size() > 0) {
                given.append(rows.columns(read), 0, rows.size());
            }
            return Batch.EMPTY;
        } else if (branch == step.branches().size()) {
            given.release();
            return null;
        }
        Branch current = step.branches().get(branch);
        long before = run.meter().memory();
        if (pipeline == null) {
            Replay source = new Replay(given.asBatch(read), given.size(), IntUnaryOperator.identity());
            pipeline = Pipeline.open(current.steps(), source, run.nested());
        }
        Batch rows = pipeline.next();
        held += run.meter().memory() - before;
        if (rows == null) {
            run.meter().release(held);
            held = 0;
            pipeline = null;
            branch++;
            return Batch.EMPTY;
        }
        output.reset(rows.size());
        for (int i = 0; rows.size() > 0 && i < step.slots().size(); i++) {
            output.put(
                    step.slots().get(i).index(),
                    rows.column(current.results().get(i).index()));
        }
        return output;
    }
}
