package dev.pergola.query.bind;

import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.syntax.Clause;
import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Questions about an expression's syntax tree that are asked before it is bound. */
final class Trees {
    private Trees() {}

    static boolean any(Expression expression, Predicate<Expression> test) {
        if (test.test(expression)) {
            return true;
        }
        for (Expression operand : operands(expression)) {
            if (any(operand, test)) {
                return true;
            }
        }
        return false;
    }

    /** Whether it is an aggregate over rows, rather than over the edges of one path. */
    static boolean aggregatesRows(Expression expression, Scope scope) {
        return expression instanceof Expression.CountRows
                || (expression instanceof Expression.Function call
                        && isAggregate(call)
                        && aggregatedGroup(call, scope) == null);
    }

    /** The quantified variable that an aggregate ranges over: its whole argument, or one whose property it reads. */
    static @Nullable Name aggregatedGroup(Expression.Function call, Scope scope) {
        if (call.arguments().isEmpty()) {
            return null;
        }
        Name whole = groupName(call.arguments().get(0), scope);
        return whole != null ? whole : groupWithProperty(call.arguments().get(0), scope);
    }

    private static @Nullable Name groupWithProperty(Expression expression, Scope scope) {
        if (expression instanceof Expression.Function call && isAggregate(call)) {
            return null;
        }
        Name found = expression instanceof Expression.Property property ? groupName(property.owner(), scope) : null;
        for (Expression operand : operands(expression)) {
            found = found != null ? found : groupWithProperty(operand, scope);
        }
        return found;
    }

    private static @Nullable Name groupName(Expression expression, Scope scope) {
        if (expression instanceof Expression.Variable variable) {
            Typed value = scope.find(variable.name());
            return value != null && value.origin() instanceof Typed.EdgeGroup ? variable.name() : null;
        }
        return null;
    }

    private static boolean isAggregate(Expression.Function call) {
        return AggregateFunction.find(call.name()) != null;
    }

    /** The operands of every form that the binder accepts. */
    static List<Expression> operands(Expression expression) {
        if (expression instanceof Expression.Property property) {
            return List.of(property.owner());
        } else if (expression instanceof Expression.Subscript subscript) {
            return List.of(subscript.owner(), subscript.index());
        } else if (expression instanceof Expression.ListOf list) {
            return list.items();
        } else if (expression instanceof Expression.MapOf map) {
            return map.entries().stream().map(Expression.Entry::value).toList();
        } else if (expression instanceof Expression.Logical logical) {
            return logical.operands();
        } else if (expression instanceof Expression.Not not) {
            return List.of(not.operand());
        } else if (expression instanceof Expression.Negate negate) {
            return List.of(negate.operand());
        } else if (expression instanceof Expression.IsNull test) {
            return List.of(test.operand());
        } else if (expression instanceof Expression.Comparison comparison) {
            return List.of(comparison.left(), comparison.right());
        } else if (expression instanceof Expression.Function call) {
            return call.arguments();
        } else if (expression instanceof Expression.Arithmetic arithmetic) {
            List<Expression> operands = new ArrayList<>(List.of(arithmetic.first()));
            arithmetic.steps().forEach(step -> operands.add(step.operand()));
            return operands;
        } else if (expression instanceof Expression.In test) {
            return List.of(test.operand(), test.list());
        } else if (expression instanceof Expression.AnyOf test) {
            return List.of(test.operand(), test.list());
        } else if (expression instanceof Expression.IsDistinct test) {
            return List.of(test.left(), test.right());
        } else if (expression instanceof Expression.Window window) {
            return Stream.concat(
                            window.partitionBy().stream(),
                            window.orderBy().stream().map(Clause.SortKey::value))
                    .toList();
        } else if (expression instanceof Expression.Between test) {
            return List.of(test.operand(), test.low(), test.high());
        } else if (expression instanceof Expression.TextMatch test) {
            return Stream.of(test.operand(), test.pattern(), test.escape())
                    .filter(Objects::nonNull)
                    .toList();
        } else if (expression instanceof Expression.IsTruth test) {
            return List.of(test.operand());
        } else if (expression instanceof Expression.HasLabels test) {
            return List.of(test.element());
        } else if (expression instanceof Expression.Sorted sorted) {
            return List.of(sorted.rows());
        } else if (expression instanceof Expression.Cast cast) {
            return List.of(cast.operand());
        } else if (expression instanceof Expression.Case choice) {
            List<Expression> operands = new ArrayList<>();
            Stream.of(choice.subject(), choice.otherwise())
                    .filter(Objects::nonNull)
                    .forEach(operands::add);
            choice.branches().forEach(branch -> operands.addAll(List.of(branch.when(), branch.then())));
            return operands;
        }
        return List.of();
    }
}
