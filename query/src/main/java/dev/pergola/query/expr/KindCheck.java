package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value on its way to be compared with a property that has only ever held one kind. Another kind is an error, rather
 * than a comparison that is false in silence; text for a date-time or a time is converted.
 */
public record KindCheck(Expr operand, ValueKind held, String holding, Position at) implements ValueCheck {
    /** Whether values of the two kinds can be equal. */
    public static boolean comparable(ValueKind first, ValueKind second) {
        return first.rank() == second.rank()
                || (first.bit() | second.bit()) == (ValueKind.TEXT.bit() | ValueKind.DATETIME.bit());
    }

    /** Whether it may give another value than it was given. */
    public boolean converts() {
        return held == ValueKind.DATETIME || held == ValueKind.TIME;
    }

    @Override
    public @Nullable Object check(@Nullable Object value) {
        if (value == null) {
            return null;
        }
        Object converted = held == ValueKind.DATETIME ? Comparison.asDateTime(value) : value;
        if (held == ValueKind.TIME && value instanceof String) {
            converted = Objects.requireNonNullElse(DateTimes.timeOfDay(value), value);
        }
        ValueKind kind = ValueKind.of(converted);
        if (!comparable(held, kind) || (held == ValueKind.DATETIME && kind == ValueKind.TEXT)) {
            throw mismatch(Mismatch.describe(value));
        }
        return converted;
    }

    public CodedException mismatch(String other) {
        String kinds = held.rank() == ValueKind.INTEGER.rank()
                ? "numbers"
                : held == ValueKind.TEXT ? "text" : held.text() + "s";
        String example = held == ValueKind.DATETIME
                ? ", such as '2024-05-17T09:30:00Z'"
                : held == ValueKind.TIME ? ", such as '09:30:00'" : "";
        return at.error(
                ErrorCode.TYPE_ERROR,
                "The " + holding + " " + kinds + ", and is compared with " + other
                        + ". Compare it with a value of its own kind" + example + ".");
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A parameter is the same object in every row, and is converted once.
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector values = evaluator.evaluate(operand, rows);
        if (values.layout() != Layout.OBJECTS && !values.isNull(0)) {
            check(values.get(0));
            return values;
        }
        Object last = null;
        Object converted = null;
        for (int row = 0; row < rows.size(); row++) {
            Object value = values.get(row);
            if (value != last) {
                converted = check(value);
                last = value;
            }
            into.append(converted);
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        return List.of(operand);
    }

    @Override
    public String toString() {
        return operand.toString();
    }
}
