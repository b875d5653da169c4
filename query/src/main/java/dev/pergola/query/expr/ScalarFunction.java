package dev.pergola.query.expr;

import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A function of one row. Each parameter is the list of kinds that it accepts. */
public record ScalarFunction(String name, List<List<ValueKind>> parameters, Body body) {
    /** Is given arguments of the accepted kinds, none of them NULL. */
    public interface Body {
        @Nullable
        Object apply(Object[] arguments, Execution run, Position at);
    }
}
