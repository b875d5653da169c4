package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.value.ValueVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates expressions for one operator. Results stay valid until {@link #reset}. Vectors are reused as a stack, so
 * an expression holds as many as it is deep, however long it is.
 */
public final class Evaluator {
    private static final ValueVector[] NO_VECTORS = {};
    private static final int UNCHARGED_VECTORS = 16;

    private Execution run;
    private ValueVector[] stack = NO_VECTORS;
    private int created;
    private int used;
    private long heldBytes;

    public Evaluator(Execution run) {
        this.run = run;
    }

    public Execution run() {
        return run;
    }

    public ValueVector evaluate(Expr expression, Batch rows) {
        run.meter().work(rows.size());
        if (expression instanceof Slot slot) {
            return rows.column(slot.index());
        }
        ValueVector into = temporary();
        int mark = used;
        ValueVector result = expression.evaluate(rows, this, into);
        if (result == into) {
            used = mark;
        }
        return result;
    }

    ValueVector evaluateOn(int graph, Expr expression, Batch rows) {
        Execution own = run;
        run = own.on(graph);
        try {
            return evaluate(expression, rows);
        } finally {
            run = own;
        }
    }

    public ValueVector[] evaluateAll(List<Expr> expressions, Batch rows) {
        ValueVector[] results = new ValueVector[expressions.size()];
        for (int i = 0; i < results.length; i++) {
            results[i] = evaluate(expressions.get(i), rows);
        }
        return results;
    }

    /** The value of an expression for one row. */
    public @Nullable Object valueOf(Expr expression, Batch row) {
        if (expression instanceof Constant constant) {
            return constant.value();
        } else if (expression instanceof Parameter parameter) {
            return run.parameter(parameter.index());
        }
        return evaluate(expression, row).get(0);
    }

    /** Gives up all results. */
    public void reset() {
        used = 0;
        run.meter().release(heldBytes);
        heldBytes = 0;
    }

    /** Charges a computed value to the query's memory until the next reset. */
    public void hold(long bytes) {
        run.meter().reserve(bytes);
        run.meter().work(bytes / 64);
        heldBytes += bytes;
    }

    long held() {
        return heldBytes;
    }

    /** Takes back the charge for values that are gone already. */
    void letGo(long bytes) {
        run.meter().release(bytes);
        heldBytes -= bytes;
    }

    /** An empty vector that is valid while the calling expression is evaluated. */
    ValueVector temporary() {
        if (used == created) {
            if (created >= UNCHARGED_VECTORS) {
                run.meter().reserve(2L * Long.BYTES * Batch.FULL_SIZE);
            }
            if (created == stack.length) {
                stack = created == 0 ? new ValueVector[4] : Arrays.copyOf(stack, 2 * created);
            }
            stack[created++] = new ValueVector();
        }
        ValueVector vector = stack[used++];
        vector.clear();
        return vector;
    }

    int mark() {
        return used;
    }

    /** Gives up the results since the mark. */
    void rewind(int mark) {
        used = mark;
    }
}
