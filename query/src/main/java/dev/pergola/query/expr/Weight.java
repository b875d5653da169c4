package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.Arrays;
import java.util.List;

/**
 * The number of matches that a row stands for: a product of counts. One that no 64-bit integer holds is
 * {@link #TOO_MANY}, which is an error only if it reaches a result.
 */
public record Weight(List<Expr> operands) implements Expr {
    public static final long TOO_MANY = Long.MIN_VALUE;

    /** The rows that an optional pattern gives for so many matches. */
    public record AtLeastOne(Slot matches) implements Expr {
        @Override
        public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
            long[] counts = rows.column(matches.index()).bits();
            long[] weights = into.extend(Layout.INTEGERS, rows.size());
            for (int row = 0; row < rows.size(); row++) {
                weights[row] = counts[row] == 0 ? 1 : counts[row];
            }
            return into;
        }

        @Override
        public List<Expr> operands() {
            return List.of(matches);
        }

        @Override
        public String toString() {
            return "max(1, " + matches + ")";
        }
    }

    /** 0 for NULL, else 1. */
    public record Presence(Expr value) implements Expr {
        @Override
        public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
            ValueVector values = evaluator.evaluate(value, rows);
            long[] weights = into.extend(Layout.INTEGERS, rows.size());
            Arrays.fill(weights, 0, rows.size(), 1);
            for (int row = 0; values.mayHaveNulls() && row < rows.size(); row++) {
                weights[row] = values.isNull(row) ? 0 : 1;
            }
            return into;
        }

        @Override
        public List<Expr> operands() {
            return List.of(value);
        }

        @Override
        public String toString() {
            return value instanceof Constant constant && constant.value() != null ? "1" : value + " IS NOT NULL";
        }
    }

    public static Expr of(List<? extends Expr> factors) {
        return factors.size() == 1 ? factors.get(0) : new Weight(List.copyOf(factors));
    }

    /** The error for {@link #TOO_MANY} in a result. */
    public static CodedException overflow(Position at) {
        return at.error(ErrorCode.ARITHMETIC_ERROR, "The count overflows a 64-bit integer.");
    }

    public static long plus(long first, long second) {
        long sum = first + second;
        return (first | second | sum) < 0 ? TOO_MANY : sum;
    }

    public static long sum(long[] weights, int count) {
        long sum = 0;
        long signs = 0;
        for (int i = 0; i < count; i++) {
            sum += weights[i];
            signs |= sum | weights[i];
        }
        return signs < 0 ? TOO_MANY : sum;
    }

    private static long times(long first, long second) {
        long product = first * second;
        if (((first | second) >>> 31) == 0 || first == 0 || second == 0) {
            return product;
        }
        return (first | second | product) < 0 || Math.multiplyHigh(first, second) != 0 ? TOO_MANY : product;
    }

    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        long[] products = into.extend(Layout.INTEGERS, rows.size());
        Arrays.fill(products, 0, rows.size(), 1);
        for (Expr operand : operands) {
            long[] factors = evaluator.evaluate(operand, rows).bits();
            for (int row = 0; row < rows.size(); row++) {
                products[row] = times(products[row], factors[row]);
            }
        }
        return into;
    }

    @Override
    public String toString() {
        return Expr.join(operands, " * ");
    }
}
