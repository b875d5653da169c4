package dev.pergola.naive;

import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Expression.Connective;
import dev.pergola.query.syntax.Expression.Operator;
import dev.pergola.query.syntax.Name;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Evaluates expressions for one row.
 *
 * @param quantified the variables of quantified edges: an aggregate over one of them looks at that row's edges
 * @param group the rows that any other aggregate looks at
 */
record Expressions(
        Map<String, Object> parameters,
        Set<String> quantified,
        List<Bindings> group,
        BiFunction<Expression.Subquery, Bindings, Object> subqueries) {
    private static final Set<String> AGGREGATES = Stream.concat(
                    Stream.of("count", "sum", "min", "max", "avg"), Functions.STATISTICS.stream())
            .collect(Collectors.toUnmodifiableSet());

    Expressions over(List<Bindings> rows) {
        return new Expressions(parameters, quantified, rows, subqueries);
    }

    /** Whether the node, or any part of it, is an aggregate of rows. */
    boolean aggregates(Expression node) {
        if (node instanceof Expression.Function function) {
            return AGGREGATES.contains(function.name())
                    ? quantifiedVariable(function) == null
                    : function.arguments().stream().anyMatch(this::aggregates);
        } else if (node instanceof Expression.Arithmetic chain) {
            return aggregates(chain.first()) || chain.steps().stream().anyMatch(step -> aggregates(step.operand()));
        }
        return node instanceof Expression.CountRows;
    }

    private Name quantifiedVariable(Expression.Function aggregate) {
        return aggregate.arguments().get(0) instanceof Expression.Property property
                        && property.owner() instanceof Expression.Variable variable
                        && quantified.contains(variable.name().text())
                ? variable.name()
                : null;
    }

    /** A missing condition holds. */
    boolean holds(Expression condition, Bindings row) {
        return condition == null || Objects.equals(value(condition, row), true);
    }

    Object value(Expression node, Bindings row) {
        if (node instanceof Expression.Literal literal) {
            return literal.value();
        } else if (node instanceof Expression.Subquery subquery) {
            return subqueries.apply(subquery, row);
        } else if (node instanceof Expression.Parameter parameter) {
            return parameters.get(parameter.name());
        } else if (node instanceof Expression.Variable variable) {
            return row.get(variable.name());
        } else if (node instanceof Expression.Property property) {
            Object owner = value(property.owner(), row);
            Map<?, ?> map = owner instanceof Graph.Element element ? element.properties() : (Map<?, ?>) owner;
            return map == null ? null : map.get(property.name().text());
        } else if (node instanceof Expression.ListOf list) {
            return values(list.items(), row);
        } else if (node instanceof Expression.MapOf map) {
            return entries(map.entries(), row);
        } else if (node instanceof Expression.Logical logical) {
            return connect(logical.connective(), values(logical.operands(), row));
        } else if (node instanceof Expression.Not not) {
            return value(not.operand(), row) instanceof Boolean truth ? (Object) !truth : null;
        } else if (node instanceof Expression.Negate negate) {
            return apply(-1L, Operator.MULTIPLY, value(negate.operand(), row));
        } else if (node instanceof Expression.Arithmetic chain) {
            Object result = value(chain.first(), row);
            for (Expression.Step step : chain.steps()) {
                result = apply(result, step.operator(), value(step.operand(), row));
            }
            return result;
        } else if (node instanceof Expression.Comparison test) {
            return Ordering.test(value(test.left(), row), test.relation(), value(test.right(), row));
        } else if (node instanceof Expression.IsNull test) {
            return value(test.operand(), row) == null;
        } else if (node instanceof Expression.Subscript item) {
            List<?> list = (List<?>) value(item.owner(), row);
            int index = ((Long) value(item.index(), row)).intValue();
            return index < list.size() ? list.get(index) : null;
        } else if (node instanceof Expression.CountRows) {
            return (long) group.size();
        } else if (node instanceof Expression.Function function) {
            return AGGREGATES.contains(function.name()) ? aggregate(function, row) : call(function, row);
        }
        return new Functions(this, row).value(node);
    }

    List<Object> values(List<Expression> nodes, Bindings row) {
        return nodes.stream().map(node -> value(node, row)).toList();
    }

    Map<String, Object> entries(List<Expression.Entry> entries, Bindings row) {
        Map<String, Object> map = new HashMap<>();
        entries.forEach(entry -> map.put(entry.key().text(), value(entry.value(), row)));
        return map;
    }

    static Object connect(Connective connective, List<Object> truths) {
        boolean decisive = connective == Connective.OR;
        if (connective != Connective.XOR && truths.contains(decisive)) {
            return decisive;
        } else if (truths.stream().anyMatch(Objects::isNull)) {
            return null;
        }
        return connective == Connective.XOR ? Collections.frequency(truths, true) % 2 == 1 : !decisive;
    }

    private static Object apply(Object left, Operator operator, Object right) {
        if (left == null || right == null) {
            return null;
        } else if (operator == Operator.CONCATENATE) {
            return (String) left + right;
        } else if (left instanceof Long a && right instanceof Long b) {
            return switch (operator) {
                case ADD -> Math.addExact(a, b);
                case SUBTRACT -> Math.subtractExact(a, b);
                case MULTIPLY -> Math.multiplyExact(a, b);
                case DIVIDE -> a / b;
                default -> a % b;
            };
        }
        double a = ((Number) left).doubleValue();
        double b = ((Number) right).doubleValue();
        return switch (operator) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            default -> a % b;
        };
    }

    private Object call(Expression.Function function, Bindings row) {
        if (function.name().equals("path_cost") && function.arguments().get(0) instanceof Expression.Variable path) {
            return row.values().get("cost of " + path.name().text());
        }
        Object argument = value(function.arguments().get(0), row);
        if (argument == null || function.arguments().size() > 1) {
            return Functions.call(function.name(), values(function.arguments(), row));
        }
        return switch (function.name()) {
            case "path_length" -> (long) ((Graph.Walk) argument).arcs().size();
            case "nodes" -> ((Graph.Walk) argument).nodes();
            case "edges" -> ((Graph.Walk) argument).arcs();
            case "size" -> (long) ((List<?>) argument).size();
            case "abs" -> Ordering.compare(argument, 0L) < 0 ? apply(-1L, Operator.MULTIPLY, argument) : argument;
            default -> Functions.call(function.name(), List.of(argument));
        };
    }

    private Object aggregate(Expression.Function function, Bindings current) {
        Name edge = quantifiedVariable(function);
        List<Bindings> rows = edge == null
                ? group
                : ((List<?>) current.get(edge))
                        .stream().map(arc -> current.with(edge, arc)).toList();
        List<Object> values = new ArrayList<>();
        Set<Object> seen = new TreeSet<>(Ordering::compare);
        for (Bindings row : rows) {
            Object value = value(function.arguments().get(0), row);
            if (value != null && (!function.distinct() || seen.add(value))) {
                values.add(value);
            }
        }
        if (function.name().equals("count")) {
            return (long) values.size();
        } else if (Functions.STATISTICS.contains(function.name())) {
            Object fraction =
                    function.arguments().size() > 1 ? value(function.arguments().get(1), Bindings.NONE) : 0.0;
            return Functions.statistic(function.name(), values, (Double) fraction);
        } else if (values.isEmpty()) {
            return null;
        }
        return switch (function.name()) {
            case "min" -> Collections.min(values, Ordering::compare);
            case "max" -> Collections.max(values, Ordering::compare);
            case "sum" -> sum(values);
            default -> apply(sum(values), Operator.DIVIDE, (double) values.size());
        };
    }

    private static Object sum(List<Object> values) {
        return values.stream().reduce(0L, (sum, value) -> apply(sum, Operator.ADD, value));
    }
}
