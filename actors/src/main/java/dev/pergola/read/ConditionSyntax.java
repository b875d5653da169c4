package dev.pergola.read;

import static dev.pergola.query.syntax.Position.NONE;

import dev.pergola.query.syntax.Expression;
import dev.pergola.query.syntax.Expression.Connective;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.query.syntax.LabelExpression;
import dev.pergola.query.syntax.Name;
import dev.pergola.storage.value.StorableValues;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns a test into an expression about one element, with a numbered parameter for each value. */
final class ConditionSyntax {
    private final Expression element;
    private final String prefix;
    private int values;

    private ConditionSyntax(Expression element, String prefix) {
        this.element = element;
        this.prefix = prefix;
    }

    /** Null if the test always holds. */
    static @Nullable Expression of(Where.Test test, Name variable, String prefix) {
        return Where.holdsAlways(test) ? null : of(test, new Expression.Variable(variable), prefix);
    }

    static Expression of(Where.Test test, Expression element, String prefix) {
        return new ConditionSyntax(element, prefix).expression(test, 0);
    }

    static Name exactly(String name) {
        return new Name(name, true, NONE);
    }

    private Expression expression(Where.Test test, int depth) {
        StorableValues.checkNesting(depth);
        if (test instanceof Where.Test.Property property) {
            return compare(propertyOf(property.name()), property.operator());
        } else if (test instanceof Where.Test.Missing missing) {
            return new Expression.IsNull(propertyOf(missing.property()), NONE);
        } else if (test instanceof Where.Test.Label label) {
            return new Expression.HasLabels(element, new LabelExpression.Label(exactly(label.name())), NONE);
        } else if (test instanceof Where.Test.Not not) {
            return new Expression.Not(expression(not.operand(), depth + 1), NONE);
        } else if (test instanceof Where.Test.Either either) {
            return connect(Connective.OR, either.operands(), depth);
        }
        return connect(Connective.AND, ((Where.Test.All) test).operands(), depth);
    }

    private Expression connect(Connective connective, List<Where.Test> tests, int depth) {
        List<Expression> operands = new ArrayList<>();
        tests.forEach(test -> operands.add(expression(test, depth + 1)));
        return switch (operands.size()) {
            case 0 -> new Expression.Literal(connective == Connective.AND, NONE);
            case 1 -> operands.get(0);
            default -> new Expression.Logical(connective, operands, NONE);
        };
    }

    private Expression compare(Expression property, Where.Operator operator) {
        Expression value = new Expression.Parameter(prefix + values++, NONE);
        return switch (operator) {
            case EQUAL -> new Expression.Comparison(property, Relation.EQUAL, value, NONE);
            case NOT_EQUAL -> new Expression.Comparison(property, Relation.NOT_EQUAL, value, NONE);
            case LESS -> new Expression.Comparison(property, Relation.LESS, value, NONE);
            case AT_MOST -> new Expression.Comparison(property, Relation.LESS_OR_EQUAL, value, NONE);
            case GREATER -> new Expression.Comparison(property, Relation.GREATER, value, NONE);
            case AT_LEAST -> new Expression.Comparison(property, Relation.GREATER_OR_EQUAL, value, NONE);
            case IN -> new Expression.In(property, value, NONE);
            case STARTS_WITH -> new Expression.TextMatch(property, Expression.TextTest.STARTS_WITH, value, null, NONE);
        };
    }

    private Expression propertyOf(String name) {
        return new Expression.Property(element, exactly(name), NONE);
    }
}
