package dev.pergola.query.function;

import org.jspecify.annotations.Nullable;

/**
 * A function of one row.
 *
 * @param takesNull whether its body is given NULLs; otherwise any NULL argument makes the result NULL
 * @param body null if the binder makes an expression of its own for it
 */
public record ScalarFunction(
        Signature signature,
        ManualEntry manual,
        boolean takesNull,
        @Nullable Body body) {
    /** Is given arguments of the kinds in the signature. It reserves a result that can be much larger than they are. */
    interface Body {
        @Nullable
        Object apply(Arguments in);
    }

    static ScalarFunction define(String signature, String meaning, String example, String answer, @Nullable Body body) {
        return new ScalarFunction(Signature.parse(signature), new ManualEntry(meaning, example, answer), false, body);
    }

    ScalarFunction takingNull() {
        return new ScalarFunction(signature, manual, true, body);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ScalarFunction function && signature.name().equals(function.signature.name());
    }

    @Override
    public int hashCode() {
        return signature.name().hashCode();
    }
}
