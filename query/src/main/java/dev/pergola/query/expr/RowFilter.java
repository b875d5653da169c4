package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.List;

/** Keeps the rows for which every condition is true. Each condition sees only the rows that those before it kept. */
public final class RowFilter {
    private final Evaluator evaluator;
    private final boolean early;
    private final Batch narrowed = new Batch();
    private int[] kept = IntArrays.EMPTY_ARRAY;

    /**
     * An early filter runs on rows that may never be part of a match, and must not fail for them. If one of its
     * conditions does fail, it keeps the rows and tells the run, so that a later filter tries the condition again.
     */
    public RowFilter(Execution run, boolean early) {
        this.evaluator = new Evaluator(run);
        this.early = early;
    }

    /** The rows that pass. If there are fewer than were given, {@link #kept} lists them. */
    public Batch apply(List<Expr> conditions, Batch rows) {
        Batch current = rows;
        for (int i = 0; i < conditions.size() && current.size() > 0; i++) {
            evaluator.reset();
            try {
                current = narrow(evaluator.evaluate(conditions.get(i), current), current, rows);
            } catch (CodedException e) {
                if (!early) {
                    throw e;
                }
                evaluator.run().putOff(e);
            }
        }
        return current;
    }

    public int[] kept() {
        return kept;
    }

    private Batch narrow(ValueVector truth, Batch current, Batch all) {
        int size = current.size();
        int[] rows = IntArrays.grow(kept, size);
        kept = rows;
        long[] bits = truth.bits();
        boolean whole = current == all;
        boolean nulls = truth.mayHaveNulls();
        int count = 0;
        for (int i = 0; i < size; i++) {
            rows[count] = whole ? i : rows[i];
            count += nulls && truth.isNull(i) ? 0 : (int) bits[i];
        }
        return count == size ? current : narrowed.reset(all, rows, count);
    }
}
