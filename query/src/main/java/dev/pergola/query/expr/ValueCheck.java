package dev.pergola.query.expr;

import org.jspecify.annotations.Nullable;

/** An operand that must fit the property that it is compared with. A parameter is checked before the run. */
public interface ValueCheck extends Expr {
    Expr operand();

    /** The value to compare with, or a {@code type_error}. */
    @Nullable
    Object check(@Nullable Object value);
}
