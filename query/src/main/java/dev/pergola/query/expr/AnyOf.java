package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Expression;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code operand < ANY (...)}: the OR of a comparison over the items of a subquery's list. */
public record AnyOf(Expr operand, Expression.Relation relation, Expr list) implements Expr {
    /** The items that decide: the least and the greatest of each kind, and NULL. */
    private static final class Deciding {
        @Nullable
        Object list;

        List<@Nullable Object> items = List.of();

        /** Those that decide for a date-time, beside which texts are in the order of the times that they spell. */
        @Nullable
        List<@Nullable Object> forTimes;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A subquery that reads no row gives the same object for each.
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector values = evaluator.evaluate(operand, rows);
        ValueVector lists = evaluator.evaluate(list, rows);
        Deciding known = evaluator.run().stateOf(this, Deciding.class, Deciding::new);
        for (int row = 0; row < rows.size(); row++) {
            List<?> items = (List<?>) Objects.requireNonNull(lists.get(row));
            if (items != known.list) {
                evaluator.run().meter().work(items.size());
                known.list = items;
                known.items = extremes(items, false);
                known.forTimes = null;
            }
            Object value = values.get(row);
            List<@Nullable Object> deciding = DateTimes.isTime(value) ? known.forTimes : known.items;
            if (deciding == null) {
                evaluator.run().meter().work(8L * items.size());
                deciding = extremes(items, true);
                known.forTimes = deciding;
            }
            into.append(test(value, deciding));
        }
        return into;
    }

    private static List<@Nullable Object> extremes(List<?> items, boolean textsAsTimes) {
        Map<ValueKind, Object> least = new HashMap<>();
        Map<ValueKind, Object> greatest = new HashMap<>();
        List<@Nullable Object> extremes = new ArrayList<>();
        for (Object given : items) {
            if (given != null) {
                Object item = textsAsTimes ? Comparison.asDateTime(given) : given;
                least.merge(ValueKind.of(item), item, BinaryOperator.minBy(Values::compare));
                greatest.merge(ValueKind.of(item), item, BinaryOperator.maxBy(Values::compare));
            } else if (extremes.isEmpty()) {
                extremes.add(null);
            }
        }
        extremes.addAll(least.values());
        extremes.addAll(greatest.values());
        return extremes;
    }

    private @Nullable Boolean test(@Nullable Object value, List<@Nullable Object> items) {
        boolean unknown = false;
        for (Object item : items) {
            Boolean holds = Comparison.test(value, relation, item);
            if (holds == null) {
                unknown = true;
            } else if (holds) {
                return true;
            }
        }
        return unknown ? null : Boolean.FALSE;
    }

    @Override
    public List<Expr> operands() {
        return List.of(operand, list);
    }

    @Override
    public String toString() {
        return new Comparison(operand, relation, list) + " for any row";
    }
}
