package dev.pergola.query.bind;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds a {@code RETURN}: its groups, columns, order and page. */
final class ReturnBinder {

    /** The columns of a result, and the scope in which they are the variables. */
    record Result(List<String> names, List<Slot> slots, Scope scope) {}

    private final Binding binding;
    private final Scope input;
    private final List<Clause.Column> columns = new ArrayList<>();
    private final List<Typed> outputs = new ArrayList<>();
    private final Map<Expression, Typed> outputsBySyntax = new HashMap<>();

    private final Projection projection;

    private ReturnBinder(Binding binding, Scope input) {
        this.binding = binding;
        this.input = input;
        this.projection = new Projection(binding);
    }

    static Result bind(Clause.Return clause, Binding binding, Scope scope) {
        return new ReturnBinder(binding, scope).bind(clause);
    }

    /** Binds {@code ORDER BY}, {@code OFFSET} and {@code LIMIT} between other clauses. */
    static void bind(Clause.OrderAndPage clause, Binding binding, Scope scope) {
        ReturnBinder binder = new ReturnBinder(binding, scope);
        binder.projection.finish(
                null,
                clause.paging(),
                binder.sortKeys(clause.paging(), new ExpressionBinder(binding, scope)),
                clause.at());
    }

    private Result bind(Clause.Return clause) {
        listColumns(clause);
        boolean grouped = clause.hasGroupBy()
                || columns.stream().anyMatch(column -> aggregates(column.value()))
                || (!clause.distinct() && clause.paging().orderBy().stream().anyMatch(key -> aggregates(key.value())));
        Scope output = new Scope(null);
        Grouping grouping = new Grouping(binding, input, output);
        if (!clause.hasGroupBy()) {
            bindPlainColumns(grouped, grouping);
        } else {
            bindGroupBy(clause.groupBy(), grouping);
        }
        bindRemainingColumns(grouping, output);
        Scope visible = new Scope(input);
        for (int i = 0; i < columns.size(); i++) {
            output.put(columns.get(i).name(), outputs.get(i));
            // The rows that are sorted still have what the expansion can read of an edge.
            Typed given =
                    columns.get(i).value() instanceof Expression.Variable variable ? input.find(variable.name()) : null;
            visible.put(
                    columns.get(i).name(),
                    given != null && given.origin() instanceof Typed.MatchedEdge ? given : outputs.get(i));
        }
        if (clause.distinct()) {
            grouping.close();
        }
        List<Expr> sortKeys = sortKeys(
                clause.paging(),
                grouped || clause.distinct()
                        ? new ExpressionBinder(binding, output, grouping)
                        : new ExpressionBinder(binding, visible));

        List<Slot> slots = outputs.stream().map(column -> (Slot) column.expr()).toList();
        if (grouped) {
            binding.steps.add(grouping.step());
        }
        projection.finish(clause.distinct() ? slots : null, clause.paging(), sortKeys, clause.at());
        return new Result(columns.stream().map(Clause.Column::name).toList(), slots, output);
    }

    private void listColumns(Clause.Return clause) {
        for (String name : clause.star() ? input.variables().keySet() : Set.<String>of()) {
            columns.add(new Clause.Column(new Expression.Variable(new Name(name, true, clause.at())), null, name));
        }
        columns.addAll(clause.columns());
        if (columns.isEmpty()) {
            throw Refusals.meaningless(clause.at(), "RETURN * has no variable to return. Name one in the pattern.");
        }
        Binding.checkWidth(columns.size(), "columns", clause.at());
        Map<String, Expression> byName = new HashMap<>();
        for (Clause.Column column : columns) {
            Expression earlier = byName.putIfAbsent(column.name(), column.value());
            if (earlier != null && !earlier.equals(column.value())) {
                throw Refusals.meaningless(
                        column.value().at(), "Two columns are named " + column.name() + ". Rename one with AS.");
            }
        }
    }

    /** The keys are bound first, since a column with an aggregate may read any of them. */
    private void bindPlainColumns(boolean grouped, Grouping grouping) {
        for (Clause.Column column : columns) {
            if (!aggregates(column.value()) && !outputsBySyntax.containsKey(column.value())) {
                Typed value = new ExpressionBinder(binding, input).bind(column.value());
                Typed result = grouped ? grouping.addKey(value) : inSlot(value, column.name());
                grouping.addKey(value, result);
                outputsBySyntax.put(column.value(), result);
            }
        }
    }

    private void bindGroupBy(List<Expression> keys, Grouping grouping) {
        for (Expression key : keys) {
            Binding.checkWidth(keys.size(), "keys to group by", key.at());
            outputsBySyntax.computeIfAbsent(
                    columnOrSelf(key), value -> grouping.addKey(new ExpressionBinder(binding, input).bind(value)));
        }
    }

    /** A key of {@code GROUP BY} may give a column by its position or its name. */
    private Expression columnOrSelf(Expression key) {
        if (key instanceof Expression.Literal literal && literal.value() instanceof Long position) {
            return columns.get(Projection.indexOf(position, columns.size(), "group", key.at()))
                    .value();
        }
        for (Clause.Column column : columns) {
            if (key instanceof Expression.Variable variable
                    && column.alias() != null
                    && (variable.name().quoted()
                            ? column.name().equals(variable.name().text())
                            : column.name().equalsIgnoreCase(variable.name().text()))) {
                return column.value();
            }
        }
        return key;
    }

    private void bindRemainingColumns(Grouping grouping, Scope output) {
        ExpressionBinder overGroups = new ExpressionBinder(binding, output, grouping);
        for (Clause.Column column : columns) {
            outputs.add(outputsBySyntax.computeIfAbsent(
                    column.value(), value -> inSlot(overGroups.bind(value), column.name())));
        }
    }

    private boolean aggregates(Expression expression) {
        return Trees.any(expression, part -> Trees.aggregatesRows(part, input));
    }

    private List<Expr> sortKeys(Clause.Paging paging, ExpressionBinder binder) {
        List<Expr> keys = new ArrayList<>();
        for (Clause.SortKey key : paging.orderBy()) {
            Binding.checkWidth(keys.size() + 1, "sort keys", key.value().at());
            Typed column = columnNamedBy(key.value());
            keys.add((column == null ? binder.bind(key.value()) : column).expr());
        }
        return keys;
    }

    /** The column that a sort key gives by its position or repeats. A variable alone goes by the columns' names. */
    private @Nullable Typed columnNamedBy(Expression key) {
        if (key instanceof Expression.Literal literal && literal.value() instanceof Long position) {
            return outputs.get(Projection.indexOf(position, columns.size(), "order", key.at()));
        }
        return key instanceof Expression.Variable ? null : outputsBySyntax.get(key);
    }

    private Typed inSlot(Typed value, String name) {
        return value.in(binding.types.like(projection.slotFor(value.expr(), name), value));
    }
}
