package dev.pergola.query.syntax;

import dev.pergola.query.syntax.GrammarParser.ArgumentsContext;
import dev.pergola.query.syntax.GrammarParser.VariableOrCallContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Builds calls. The forms that ISO spells with keywords become plain calls. */
final class CallBuilder {
    private static final Map<String, String> TRIMS = Map.of("leading", "ltrim", "trailing", "rtrim", "both", "trim");

    /** The aggregates whose result has an order, with the number of their arguments. */
    private static final Map<String, Integer> ORDERED =
            Map.of("array_agg", 1, "collect_list", 1, "string_agg", 2, "listagg", 2);

    private final Tokens tokens;

    CallBuilder(Tokens tokens) {
        this.tokens = tokens;
    }

    /** With its {@code FILTER} and its {@code OVER}. */
    Expression buildWithClauses(VariableOrCallContext node, Position at) {
        Expression call = node.rowFilter() == null ? build(node, at) : filtered(build(node, at), node.rowFilter());
        if (node.arguments() != null && node.arguments().ORDER() != null) {
            call = ordered(call, node.arguments());
        }
        GrammarParser.WindowContext window = node.window();
        return window == null
                ? call
                : new Expression.Window(
                        call,
                        ExpressionBuilder.builtList(window.expressions()),
                        new QueryBuilder(tokens).sortKeys(window.sortKey()),
                        at);
    }

    /** The aggregate collects each value with its keys, and those are then sorted. */
    private Expression ordered(Expression call, ArgumentsContext node) {
        if (!(call instanceof Expression.Function aggregate)
                || aggregate.arguments().size() != ORDERED.getOrDefault(aggregate.name(), 0)) {
            throw tokens.error(
                    node.ORDER().getSymbol(),
                    "ORDER BY stands only in array_agg(x ORDER BY k) and string_agg(x, ',' ORDER BY k).");
        }
        Position at = call.at();
        List<Clause.SortKey> order = new QueryBuilder(tokens).sortKeys(node.sortKey());
        Expression written = ExpressionBuilder.builtList(node.expressions()).get(0);
        if (aggregate.distinct() && order.stream().anyMatch(key -> !key.value().equals(written))) {
            throw tokens.error(
                    node.ORDER().getSymbol(), "after DISTINCT, an aggregate can be ordered only by its own value.");
        }
        Expression value = aggregate.arguments().get(0);
        List<Expression> row = new ArrayList<>(List.of(value));
        order.forEach(key -> row.add(key.value()));
        Expression rows = new Expression.Function(
                "collect_list", aggregate.distinct(), List.of(new Expression.ListOf(List.copyOf(row), at)), at);
        Expression sorted = new Expression.Sorted(rows, order, at);
        if (aggregate.arguments().size() == 1) {
            return sorted;
        }
        Expression count = new Expression.Function("count", false, List.of(value), at);
        Expression any =
                new Expression.Comparison(count, Expression.Relation.GREATER, new Expression.Literal(0L, at), at);
        Expression text = new Expression.Function(
                "array_to_string", false, List.of(sorted, aggregate.arguments().get(1)), at);
        return new Expression.Case(null, List.of(new Expression.Branch(any, text)), null, at);
    }

    /** Every aggregate skips NULL, so the rows that fail the condition give it that. */
    private Expression filtered(Expression call, GrammarParser.RowFilterContext filter) {
        Position at = call.at();
        Expression.Function aggregate = call instanceof Expression.Function function
                ? function
                : new Expression.Function("count", false, List.of(new Expression.Literal(true, at)), at);
        if (call instanceof Expression.Cast || aggregate.arguments().isEmpty()) {
            throw tokens.error(filter.start, "FILTER (WHERE ...) follows an aggregate, such as sum(x).");
        }
        List<Expression> values = new ArrayList<>(aggregate.arguments());
        Expression.Branch kept = new Expression.Branch(ExpressionBuilder.built(filter.expression()), values.get(0));
        values.set(0, new Expression.Case(null, List.of(kept), null, at));
        return new Expression.Function(aggregate.name(), aggregate.distinct(), List.copyOf(values), aggregate.at());
    }

    private Expression build(VariableOrCallContext node, Position at) {
        String name = tokens.name(node).text().toLowerCase(Locale.ROOT);
        ArgumentsContext arguments = node.arguments();
        if (arguments != null && arguments.STAR() != null) {
            if (!name.equals("count")) {
                throw tokens.error(arguments.start, "expected a value, but found '*'. Only count takes *.");
            }
            return new Expression.CountRows(at);
        } else if (arguments != null && arguments.FROM() != null) {
            return withFrom(name, arguments, at);
        }
        List<Expression> values = ExpressionBuilder.builtList(arguments == null ? null : arguments.expressions());
        boolean distinct = arguments != null && arguments.DISTINCT() != null;
        boolean typed = arguments != null && arguments.AS() != null;
        if (!typed && !name.equals("cast")) {
            Expression.Function call = new Expression.Function(name, distinct, withPropertyName(name, values), at);
            return call.varies() ? new Expression.Function(name, distinct, values, at.unique()) : call;
        } else if (arguments == null || !typed || !name.equals("cast") || distinct || values.size() != 1) {
            throw tokens.error(node.start, "a conversion is written CAST(value AS type).");
        }
        List<String> words =
                tokens.names(arguments.name()).stream().map(Name::text).toList();
        return new Expression.Cast(
                values.get(0), Constants.type(tokens, String.join(" ", words), arguments.typeSize()), at);
    }

    private Expression withFrom(String name, ArgumentsContext node, Position at) {
        Expression source = ExpressionBuilder.built(node.expression(0));
        List<Expression> before = node.side == null
                ? ExpressionBuilder.builtList(node.expressions())
                : List.of(new Expression.Literal(Constants.value(tokens, node.unwanted), tokens.at(node.unwanted)));
        Expression first = before.get(0);
        String word = first instanceof Expression.Variable variable
                ? variable.name().text().toLowerCase(Locale.ROOT)
                : "";
        boolean plain = before.size() == 1 && node.DISTINCT() == null;
        if (plain && name.equals("substring") && node.side == null) {
            List<Expression> values = new ArrayList<>(before);
            node.expression().forEach(part -> values.add(ExpressionBuilder.built(part)));
            return new Expression.Function(name, false, List.copyOf(values), at);
        } else if (plain && node.FOR() == null && name.equals("extract") && !word.isEmpty()) {
            return new Expression.Function(name, false, List.of(new Expression.Literal(word, first.at()), source), at);
        } else if (plain && node.FOR() == null && name.equals("trim")) {
            String side = node.side == null ? word : node.side.getText().toLowerCase(Locale.ROOT);
            List<Expression> values = TRIMS.containsKey(word) ? List.of(source) : List.of(source, first);
            return new Expression.Function(TRIMS.getOrDefault(side, name), false, values, at);
        }
        throw tokens.error(
                node.FROM().getSymbol(),
                "FROM stands only in extract(year FROM t), substring(s FROM 2 FOR 3) and trim(LEADING '0' FROM s).");
    }

    /** The second argument of {@code property_exists} is a name, and becomes that property of the first. */
    private static List<Expression> withPropertyName(String function, List<Expression> values) {
        if (!function.equals("property_exists")
                || values.size() != 2
                || !(values.get(0) instanceof Expression.Variable owner)) {
            return values;
        } else if (values.get(1) instanceof Expression.Variable name) {
            return List.of(owner, new Expression.Property(owner, name.name(), name.at()));
        } else if (values.get(1) instanceof Expression.Literal literal && literal.value() instanceof String name) {
            return List.of(owner, new Expression.Property(owner, new Name(name, true, literal.at()), literal.at()));
        }
        return values;
    }
}
