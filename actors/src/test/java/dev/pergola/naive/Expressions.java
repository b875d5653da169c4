package dev.pergola.naive;

import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Expression.Connective;
import dev.pergola.query.syntax.Expression.Operator;
import dev.pergola.query.syntax.Expression.Relation;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;

/** Evaluates expressions for one row. Aggregates look at the rows of its group. */
record Expressions(Map<String, Object> parameters, List<Bindings> group) {
    private static final Set<String> AGGREGATES = Set.of("count", "sum", "min", "max", "avg");

    Expressions over(List<Bindings> rows) {
        return new Expressions(parameters, rows);
    }

    /** Whether the node, or any part of it, is an aggregate. */
    static boolean aggregates(Expression node) {
        if (node instanceof Expression.Function function) {
            return AGGREGATES.contains(function.name())
                    || function.arguments().stream().anyMatch(Expressions::aggregates);
        } else if (node instanceof Expression.Arithmetic chain) {
            return aggregates(chain.first()) || chain.steps().stream().anyMatch(step -> aggregates(step.operand()));
        } else if (node instanceof Expression.Comparison comparison) {
            return aggregates(comparison.left()) || aggregates(comparison.right());
        }
        return node instanceof Expression.CountRows;
    }

    /** A missing condition holds. */
    boolean holds(Expression condition, Bindings row) {
        return condition == null || Objects.equals(value(condition, row), true);
    }

    Object value(Expression node, Bindings row) {
        if (node instanceof Expression.Literal literal) {
            return literal.value();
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
        } else if (node instanceof Expression.In in) {
            return contains((List<?>) value(in.list(), row), value(in.operand(), row));
        } else if (node instanceof Expression.CountRows) {
            return (long) group.size();
        } else if (node instanceof Expression.Function function) {
            return AGGREGATES.contains(function.name()) ? aggregate(function) : call(function, row);
        }
        throw new UnsupportedOperationException(node.toString());
    }

    List<Object> values(List<Expression> nodes, Bindings row) {
        return nodes.stream().map(node -> value(node, row)).toList();
    }

    Map<String, Object> entries(List<Expression.Entry> entries, Bindings row) {
        Map<String, Object> map = new HashMap<>();
        entries.forEach(entry -> map.put(entry.key().text(), value(entry.value(), row)));
        return map;
    }

    private static Object contains(List<?> list, Object value) {
        List<Object> tests = new ArrayList<>();
        list.forEach(item -> tests.add(Ordering.test(value, Relation.EQUAL, item)));
        return connect(Connective.OR, tests);
    }

    private static Object connect(Connective connective, List<Object> truths) {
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
        List<Object> arguments = values(function.arguments(), row);
        return switch (function.name()) {
            case "path_length" ->
                arguments.get(0) instanceof Graph.Walk walk
                        ? (Object) (long) walk.arcs().size()
                        : null;
            default -> throw new UnsupportedOperationException(function.name());
        };
    }

    private Object aggregate(Expression.Function function) {
        List<Object> values = new ArrayList<>();
        Set<Object> seen = new TreeSet<>(Ordering::compare);
        for (Bindings row : group) {
            Object value = value(function.arguments().get(0), row);
            if (value != null && (!function.distinct() || seen.add(value))) {
                values.add(value);
            }
        }
        if (function.name().equals("count")) {
            return (long) values.size();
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
