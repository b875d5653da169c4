package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.value.ValueVector;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/** An expression whose names have been resolved. Equal expressions have equal values. */
public interface Expr {
    /**
     * Computes a value for each row, of which there is at least one. Call it through {@link Evaluator#evaluate}.
     *
     * @param into an empty vector for the result
     * @return {@code into}, or another vector that already holds the values
     */
    ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into);

    List<Expr> operands();

    /** Whether equal rows may get different values. */
    default boolean varies() {
        for (Expr operand : operands()) {
            if (operand.varies()) {
                return true;
            }
        }
        return false;
    }

    /** Adds the slots that this expression reads. */
    default void addSlots(Set<Slot> slots) {
        for (Expr operand : operands()) {
            operand.addSlots(slots);
        }
    }

    static Set<Slot> slotsOf(List<? extends Expr> expressions) {
        Set<Slot> slots = new LinkedHashSet<>();
        expressions.forEach(expression -> expression.addSlots(slots));
        return slots;
    }

    static String join(List<?> parts, String separator) {
        // A stream would take ten frames of the stack for each level of an expression.
        StringJoiner joined = new StringJoiner(separator);
        for (Object part : parts) {
            joined.add(part.toString());
        }
        return joined.toString();
    }
}
