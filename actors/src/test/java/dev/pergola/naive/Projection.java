package dev.pergola.naive;

import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** {@code RETURN}: groups, computes the columns, drops repeats and sorts. */
record Projection(Clause.Return clause, Expressions expressions) {
    private record Output(List<Object> values, List<Object> sortKeys) {}

    Expectation apply(List<Bindings> input) {
        if (clause.star()) {
            throw new UnsupportedOperationException(clause.toString());
        }
        List<Output> outputs = new ArrayList<>();
        Set<Object> seen = new TreeSet<>(Ordering::compare);
        for (List<Bindings> group : groups(input)) {
            Output output = output(group);
            if (!clause.distinct() || seen.add(output.values())) {
                outputs.add(output);
            }
        }
        Comparator<Output> order = this::compare;
        outputs.sort(order);
        List<List<List<Object>>> ties = new ArrayList<>();
        for (int i = 0; i < outputs.size(); i++) {
            if (i == 0 || order.compare(outputs.get(i - 1), outputs.get(i)) != 0) {
                ties.add(new ArrayList<>());
            }
            ties.get(ties.size() - 1).add(outputs.get(i).values());
        }
        return new Expectation(
                clause.columns().stream().map(Clause.Column::name).toList(),
                ties,
                count(clause.paging().offset(), 0),
                count(clause.paging().limit(), Integer.MAX_VALUE));
    }

    private List<Expression> columns() {
        return clause.columns().stream().map(Clause.Column::value).toList();
    }

    private List<List<Bindings>> groups(List<Bindings> rows) {
        List<Expression> keys = clause.hasGroupBy()
                ? clause.groupBy()
                : columns().stream()
                        .filter(column -> !expressions.aggregates(column))
                        .toList();
        if (!clause.hasGroupBy() && keys.size() == columns().size()) {
            return rows.stream().map(List::of).toList();
        } else if (keys.isEmpty()) {
            return List.of(rows);
        }
        Map<Object, List<Bindings>> groups = new TreeMap<>(Ordering::compare);
        for (Bindings row : rows) {
            groups.computeIfAbsent(expressions.values(keys, row), key -> new ArrayList<>())
                    .add(row);
        }
        return List.copyOf(groups.values());
    }

    private Output output(List<Bindings> group) {
        Expressions inGroup = expressions.over(group);
        Bindings row = group.isEmpty() ? Bindings.NONE : group.get(0);
        List<Object> values = inGroup.values(columns(), row);
        for (int i = 0; i < values.size(); i++) {
            row = row.with(clause.columns().get(i).alias(), values.get(i));
        }
        List<Object> keys = new ArrayList<>();
        for (Clause.SortKey key : clause.paging().orderBy()) {
            keys.add(
                    key.value() instanceof Expression.Literal literal && literal.value() instanceof Long column
                            ? values.get(column.intValue() - 1)
                            : inGroup.value(key.value(), row));
        }
        return new Output(values, keys);
    }

    private int compare(Output left, Output right) {
        for (int i = 0; i < left.sortKeys().size(); i++) {
            Clause.SortKey key = clause.paging().orderBy().get(i);
            Object a = left.sortKeys().get(i);
            Object b = right.sortKeys().get(i);
            int order = Ordering.compare(a, b);
            if (order != 0) {
                boolean reversed = (a == null || b == null) ? key.nullsFirst() : key.descending();
                return reversed ? -order : order;
            }
        }
        return 0;
    }

    private long count(Expression node, long otherwise) {
        return node == null ? otherwise : (Long) expressions.value(node, Bindings.NONE);
    }
}
