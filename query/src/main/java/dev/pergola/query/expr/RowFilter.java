package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps the rows for which every condition is true. An error counts only for a row that no other condition rejects, so
 * the order of the conditions does not decide whether a query fails.
 */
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
        List<Expr> failed = List.of();
        for (int i = 0; i < conditions.size() && current.size() > 0; i++) {
            try {
                current = narrow(truthOf(conditions.get(i), current), current, rows);
            } catch (CodedException e) {
                if (early) {
                    evaluator.run().putOff(e);
                } else if (conditions.size() == 1 || !Execution.liesInValues(e)) {
                    throw e;
                } else {
                    failed = new ArrayList<>(failed);
                    failed.add(conditions.get(i));
                }
            }
        }
        return failed.isEmpty() ? current : retry(failed, current, rows);
    }

    /** Each of several conditions first rejects the rows that it can, since one may guard another. */
    private Batch retry(List<Expr> failed, Batch left, Batch all) {
        Batch current = left;
        for (int i = 1; i < failed.size() && current.size() > 0; i++) {
            current = narrow(truthUnlessFailing(failed.get(i), current), current, all);
        }
        for (int i = 0; i < failed.size() && current.size() > 0; i++) {
            current = narrow(truthOf(failed.get(i), current), current, all);
        }
        return current;
    }

    private ValueVector truthOf(Expr condition, Batch rows) {
        evaluator.reset();
        return evaluator.evaluate(condition, rows);
    }

    /** True for a row that it fails for. */
    private ValueVector truthUnlessFailing(Expr condition, Batch rows) {
        ValueVector truth = new ValueVector();
        Batch single = new Batch();
        for (int row = 0; row < rows.size(); row++) {
            try {
                truth.appendRow(truthOf(condition, single.reset(rows, new int[] {row}, 1)), 0);
            } catch (CodedException e) {
                if (!Execution.liesInValues(e)) {
                    throw e;
                }
                truth.append(true);
            }
        }
        return truth;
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
