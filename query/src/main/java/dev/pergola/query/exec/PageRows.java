package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.error.ErrorCode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs {@link Step.Page}. Once the page is full it pulls no more, which ends the work of the steps before it. */
final class PageRows implements Operator {
    private final Operator input;
    private long toSkip;
    private long toTake;

    /** A write clause gives no row before it is complete, and must complete even under {@code LIMIT 0}. */
    private boolean awaitsWrites;

    PageRows(Step.Page page, Operator input, Execution run) {
        this.input = input;
        this.toSkip = count(page.offset(), 0, "OFFSET", page, run);
        this.toTake = count(page.limit(), Long.MAX_VALUE, "LIMIT", page, run);
        this.awaitsWrites = run.inTransaction();
    }

    /** How many rows of its input a page reads at most. */
    static long rowsRead(Step.Page page, Execution run) {
        long sum =
                count(page.offset(), 0, "OFFSET", page, run) + count(page.limit(), Long.MAX_VALUE, "LIMIT", page, run);
        return sum < 0 ? Long.MAX_VALUE : sum;
    }

    @Override
    public @Nullable Batch next() {
        Batch rows = toTake == 0 && !awaitsWrites ? null : input.next();
        if (rows == null || rows.size() == 0) {
            return rows;
        }
        awaitsWrites = false;
        int skipped = (int) Math.min(toSkip, rows.size());
        int taken = (int) Math.min(toTake, rows.size() - skipped);
        toSkip -= skipped;
        toTake -= taken;
        if (taken == rows.size()) {
            return rows;
        }
        int[] kept = null;
        if (skipped > 0) {
            kept = new int[taken];
            Arrays.setAll(kept, row -> skipped + row);
        }
        return new Batch().reset(rows, kept, taken);
    }

    private static long count(@Nullable Expr count, long otherwise, String clause, Step.Page page, Execution run) {
        if (count == null) {
            return otherwise;
        }
        Object value = new Evaluator(run).valueOf(count, Batch.ONE_ROW);
        if (!(value instanceof Long rows)) {
            throw Mismatch.of(page.at(), clause + " needs an integer", value);
        } else if (rows < 0) {
            throw page.at().error(ErrorCode.INVALID_ARGUMENT, clause + " is " + rows + ". Give 0 or more.");
        }
        return rows;
    }
}
