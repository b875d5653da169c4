package dev.pergola.query.function;

import static dev.pergola.query.function.ScalarFunction.define;

import dev.pergola.query.expr.Comparison;
import dev.pergola.query.syntax.Expression.Relation;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that take values of any kind. */
final class ChoiceFunctions {
    static final List<ScalarFunction> ALL = List.of(
            define(
                    "coalesce(value...)",
                    "The first that is not NULL. Those after it are not computed.",
                    "coalesce(NULL, 2, 1 / 0)",
                    "2",
                    null),
            define(
                            "nullif(value, other: value)",
                            "NULL if the two are equal, else the first.",
                            "nullif(0, 0.0)",
                            "NULL",
                            in -> Boolean.TRUE.equals(Comparison.test(in.orNull(0), Relation.EQUAL, in.orNull(1)))
                                    ? null
                                    : in.orNull(0))
                    .takingNull(),
            define(
                            "greatest(value...)",
                            "The last in the order of `ORDER BY`. It skips NULL.",
                            "greatest(1, NULL, 2.5)",
                            "2.5",
                            in -> extreme(in, 1))
                    .takingNull(),
            define(
                            "least(value...)",
                            "The first in that order. It skips NULL.",
                            "least('b', 'a')",
                            "'a'",
                            in -> extreme(in, -1))
                    .takingNull(),
            define(
                            "typeof(value): text",
                            "The name of its kind.",
                            "typeof(1.5)",
                            "'float'",
                            in -> ValueKind.of(in.orNull(0)).text())
                    .takingNull());

    private ChoiceFunctions() {}

    private static @Nullable Object extreme(Arguments in, int sign) {
        Object best = null;
        for (Object value : in.from(0)) {
            if (value != null && (best == null || sign * Integer.signum(Values.compare(value, best)) > 0)) {
                best = value;
            }
        }
        return best;
    }
}
