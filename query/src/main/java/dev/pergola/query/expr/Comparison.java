package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.Values;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Two values compared in the order of {@link Values}. Text beside a date-time is read as one. Values of kinds that do
 * not compare are unequal, and neither is less.
 */
public record Comparison(Expr left, Relation relation, Expr right) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector lefts = evaluator.evaluate(left, rows);
        if (lefts.layout() == Layout.OBJECTS && (right instanceof Constant || right instanceof Parameter)) {
            Object value = evaluator.valueOf(right, rows);
            for (int row = 0; row < rows.size(); row++) {
                append(lefts.get(row), value, evaluator, into);
            }
            return into;
        }
        ValueVector rights =
                evaluator.evaluate(Vectors.isNumeric(lefts.layout()) ? Constant.simplest(right) : right, rows);
        if (Vectors.comparableAsBits(lefts.layout(), rights.layout())) {
            compareBits(lefts, rights, rows.size(), into);
        } else {
            for (int row = 0; row < rows.size(); row++) {
                append(lefts.get(row), rights.get(row), evaluator, into);
            }
        }
        return into;
    }

    /** The three-valued result for two values. */
    public static @Nullable Boolean test(@Nullable Object left, Relation relation, @Nullable Object right) {
        if (left == null || right == null) {
            return null;
        }
        boolean equality = relation == Relation.EQUAL || relation == Relation.NOT_EQUAL;
        if (equality && left instanceof String text && right instanceof String other) {
            return text.equals(other) == (relation == Relation.EQUAL);
        }
        Object first = DateTimes.isTime(right) && left instanceof String ? asDateTime(left) : left;
        Object second = DateTimes.isTime(left) && right instanceof String ? asDateTime(right) : right;
        if (!equality && ValueKind.of(first).rank() != ValueKind.of(second).rank()) {
            return null;
        }
        return holds(outcomes(relation), Values.compare(first, second)) != 0;
    }

    /** The date-time that a text spells or a date starts with, or else the value itself. */
    public static Object asDateTime(Object value) {
        Instant instant = value instanceof String text ? DateTimes.parse(text) : null;
        return instant != null ? instant : value instanceof LocalDate ? DateTimes.instantOf(value) : value;
    }

    private void append(@Nullable Object first, @Nullable Object second, Evaluator evaluator, ValueVector into) {
        if (!(first instanceof String text) || text.length() > 256) {
            evaluator.run().meter().work(Values.weigh(first) / 64);
        }
        into.append(test(first, relation, second));
    }

    private void compareBits(ValueVector lefts, ValueVector rights, int count, ValueVector into) {
        int outcomes = outcomes(relation);
        long[] first = lefts.bits();
        long[] second = rights.bits();
        Layout firstLayout = lefts.layout();
        Layout secondLayout = rights.layout();
        if (lefts.mayHaveNulls() || rights.mayHaveNulls()) {
            for (int row = 0; row < count; row++) {
                if (lefts.isNull(row) || rights.isNull(row)) {
                    into.appendNull();
                } else {
                    int order = Vectors.compareBits(firstLayout, first[row], secondLayout, second[row]);
                    into.appendBits(Layout.BOOLEANS, holds(outcomes, order));
                }
            }
            return;
        }
        long[] truth = into.extend(Layout.BOOLEANS, count);
        if (firstLayout != Layout.FLOATS && secondLayout != Layout.FLOATS) {
            int less = holds(outcomes, -1);
            int equal = holds(outcomes, 0);
            int greater = holds(outcomes, 1);
            for (int row = 0; row < count; row++) {
                int unequal = first[row] < second[row] ? less : greater;
                truth[row] = first[row] == second[row] ? equal : unequal;
            }
        } else {
            for (int row = 0; row < count; row++) {
                truth[row] = holds(outcomes, Vectors.compareBits(firstLayout, first[row], secondLayout, second[row]));
            }
        }
    }

    /** One bit for each order that makes the relation true: greater, equal, less. */
    private static int outcomes(Relation relation) {
        return switch (relation) {
            case LESS -> 0b001;
            case EQUAL -> 0b010;
            case LESS_OR_EQUAL -> 0b011;
            case GREATER -> 0b100;
            case NOT_EQUAL -> 0b101;
            case GREATER_OR_EQUAL -> 0b110;
        };
    }

    private static int holds(int outcomes, int order) {
        return (outcomes >> (Integer.signum(order) + 1)) & 1;
    }

    @Override
    public List<Expr> operands() {
        return List.of(left, right);
    }

    @Override
    public String toString() {
        String symbol =
                switch (relation) {
                    case LESS -> "<";
                    case EQUAL -> "=";
                    case LESS_OR_EQUAL -> "<=";
                    case GREATER -> ">";
                    case NOT_EQUAL -> "<>";
                    case GREATER_OR_EQUAL -> ">=";
                };
        return left + " " + symbol + " " + right;
    }
}
