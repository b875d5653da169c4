package dev.pergola.query.path.weighted;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueKind;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What an edge costs, and where a query says so. */
public record Weight(Expr value, @Nullable Position at) {
    /** Returns a value if it is a finite number that is not negative. The edge is for the error if it is not. */
    public Number check(@Nullable Object weight, Supplier<@Nullable EdgeRef> edge) {
        if (weight == null) {
            throw refusal(ErrorCode.WEIGHT_MISSING, "missing", edge);
        } else if (!(weight instanceof Number number)) {
            throw refusal(
                    ErrorCode.WEIGHT_NOT_NUMERIC,
                    "of the type " + ValueKind.of(weight).text(),
                    edge);
        } else if (!Double.isFinite(number.doubleValue())) {
            throw refusal(ErrorCode.WEIGHT_NOT_FINITE, number.toString(), edge);
        } else if (number.doubleValue() < 0) {
            throw refusal(ErrorCode.WEIGHT_NEGATIVE, Literals.show(number), edge);
        } else {
            return number;
        }
    }

    private CodedException refusal(ErrorCode code, String found, Supplier<@Nullable EdgeRef> place) {
        EdgeRef edge = place.get();
        String problem = "The weight " + value + " is " + found
                + (edge == null
                        ? ""
                        : " on the edge " + edge.id() + " from vertex " + edge.source() + " to " + edge.target())
                + ". A weight must be a finite number of at least 0: correct it, or leave such edges out.";
        return at == null ? new CodedException(code, problem) : at.error(code, problem);
    }
}
