package dev.pergola.query.syntax;

import java.util.List;

/** What follows {@code :} or {@code IS} in an element pattern. */
public sealed interface LabelExpression {
    /** Those of an {@link And} or an {@link Or}. */
    default List<LabelExpression> operands() {
        return List.of();
    }

    record Label(Name name) implements LabelExpression {}

    /** {@code %}: the element has some label. */
    record Wildcard() implements LabelExpression {}

    record Not(LabelExpression operand) implements LabelExpression {}

    /** {@code A&B} or {@code A:B}, with two operands or more. */
    record And(List<LabelExpression> operands) implements LabelExpression {}

    /** {@code A|B}, with two operands or more. */
    record Or(List<LabelExpression> operands) implements LabelExpression {}
}
