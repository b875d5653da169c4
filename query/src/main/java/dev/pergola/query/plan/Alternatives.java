package dev.pergola.query.plan;

import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Composite;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.In;
import dev.pergola.query.expr.Parameter;
import dev.pergola.query.syntax.Expression.Relation;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code x = 1 OR x = $y OR x IN [3, 4]}, read as one {@code IN}. Only literals and parameters count, which cannot fail. */
record Alternatives(Expr subject, Expr list) {
    /** Null unless each side of the {@code OR} names values for the same subject. */
    static @Nullable Alternatives of(List<Expr> sides) {
        Set<Expr> subjects = new HashSet<>();
        List<Expr> values = new ArrayList<>();
        for (Expr side : sides) {
            if (side instanceof In in && in.list() instanceof Constant list && list.value() instanceof List<?> items) {
                subjects.add(in.operand());
                items.forEach(item -> values.add(new Constant(item)));
            } else if (side instanceof Comparison test
                    && test.relation() == Relation.EQUAL
                    && isGiven(test.left()) != isGiven(test.right())) {
                subjects.add(isGiven(test.left()) ? test.right() : test.left());
                values.add(isGiven(test.left()) ? test.left() : test.right());
            } else {
                return null;
            }
        }
        return subjects.size() == 1 ? new Alternatives(subjects.iterator().next(), listOf(values)) : null;
    }

    private static boolean isGiven(Expr value) {
        return value instanceof Constant || value instanceof Parameter;
    }

    private static Expr listOf(List<Expr> values) {
        for (Expr value : values) {
            if (value instanceof Parameter parameter) {
                return new Composite(null, values, parameter.at());
            }
        }
        return new Constant(
                values.stream().map(value -> ((Constant) value).value()).toList());
    }
}
