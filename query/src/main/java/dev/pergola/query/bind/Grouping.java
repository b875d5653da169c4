package dev.pergola.query.bind;

import dev.pergola.query.aggregate.AggregateCall;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What can still be read once rows are grouped or made distinct: the keys, and the aggregates. */
final class Grouping implements ExpressionBinder.Substitution {
    private final Binding binding;
    private final Scope input;
    private final Scope columns;
    private final ExpressionBinder ungrouped;
    private final Map<Expr, Typed> keys = new LinkedHashMap<>();
    private final Map<AggregateCall, Slot> calls = new LinkedHashMap<>();
    private boolean closed;

    /** The names in {@code columns} hide those of the input. */
    Grouping(Binding binding, Scope input, Scope columns) {
        this.binding = binding;
        this.input = input;
        this.columns = columns;
        this.ungrouped = new ExpressionBinder(binding, input);
    }

    /** Makes a value a key, and returns it as the grouped rows have it. */
    Typed addKey(Typed value) {
        return keys.computeIfAbsent(
                value.expr(), key -> value.in(binding.types.like(binding.slot(key.toString()), key)));
    }

    /** Notes that the distinct rows have a value as this column. */
    void addKey(Typed value, Typed column) {
        keys.put(value.expr(), column);
    }

    /** Whether the ungrouped rows have this variable. */
    boolean hides(Name variable) {
        return input.find(variable) != null;
    }

    /** Refuses any further aggregate. */
    void close() {
        closed = true;
    }

    Step.Aggregate step() {
        return new Step.Aggregate(
                keys.values().stream().map(key -> (Slot) key.expr()).toList(),
                List.copyOf(keys.keySet()),
                List.copyOf(calls.values()),
                List.copyOf(calls.keySet()));
    }

    @Override
    public @Nullable Typed find(Expression expression) {
        if (Trees.aggregatesRows(expression, input)) {
            AggregateCall call = ungrouped.aggregate(expression);
            if (closed && !calls.containsKey(call)) {
                throw notKept(expression, call.toString());
            }
            Slot result = calls.computeIfAbsent(call, key -> binding.slot(key.toString()));
            binding.types.note(result, binding.types.of(call));
            Binding.checkWidth(calls.size(), "aggregates", expression.at());
            return Typed.of(result, null);
        } else if (Trees.any(expression, this::needsGroupedRows)) {
            return null;
        }
        Columns own = input.columns();
        SqlColumn column = own == null || own.inGraph() ? null : own.findOwn(expression);
        if (column != null) {
            return column(column, expression.at());
        }
        Typed value = ungrouped.bind(expression);
        Typed key = keys.get(value.expr());
        if (key == null && expression instanceof Expression.Variable variable && input.find(variable.name()) != null) {
            throw notKept(expression, variable.name().text());
        }
        return key;
    }

    @Override
    public boolean hidesRows() {
        return true;
    }

    /** A column of SQL. It must be a key, or follow from the keys because they hold its table's primary key. */
    Typed column(SqlColumn column, Position at) {
        Predicate<SqlColumn> isKey = each -> keys.containsKey(each.read(binding).expr());
        if (!isKey.test(column) && !Objects.requireNonNull(input.columns()).isDetermined(column, isKey)) {
            throw Refusals.meaningless(
                    at,
                    "The rows are grouped, so " + column.name()
                            + " can be read only inside an aggregate, or if it is listed in GROUP BY.");
        }
        return addKey(column.read(binding));
    }

    private boolean needsGroupedRows(Expression expression) {
        return Trees.aggregatesRows(expression, input)
                || expression instanceof Expression.Window
                || expression instanceof Expression.Subquery
                || (expression instanceof Expression.Variable variable && columns.find(variable.name()) != null);
    }

    private RuntimeException notKept(Expression expression, String what) {
        return Refusals.meaningless(
                expression.at(),
                closed
                        ? "After RETURN DISTINCT, ORDER BY can read only the columns, and " + what + " is not one."
                        : "The rows are grouped, so " + what + " can be read only inside an aggregate. To group by a"
                                + " value, return it as a column of its own, or list it in GROUP BY if there is one.");
    }
}
