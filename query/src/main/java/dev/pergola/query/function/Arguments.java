package dev.pergola.query.function;

import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.expr.Operation;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueVector;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The arguments of one call for one row, and what a function may ask of the run. */
public final class Arguments {
    private static final int MAX_ITEMS = 1 << 28;
    private static final int BYTES_PER_ITEM = 32;

    private final Expr owner;
    private final Execution run;
    private final Position at;
    private final @Nullable Object[] values;
    private long reserved;

    Arguments(Expr owner, Execution run, Position at, int count) {
        this.owner = owner;
        this.run = run;
        this.at = at;
        this.values = new Object[count];
    }

    /** Takes the values of a row, and says whether they may differ from those before. */
    @SuppressWarnings("ReferenceEquality") // Comparing contents could cost more than the call.
    boolean read(ValueVector[] columns, int row) {
        boolean changed = false;
        for (int i = 0; i < values.length; i++) {
            Object value = columns[i].get(row);
            if (value != values[i] && !(value instanceof Number && value.equals(values[i]))) {
                changed = true;
                values[i] = value;
            }
            if (value instanceof String text) {
                meter().work(text.length() / 16);
            } else if (columns[i].layout() == ValueVector.Layout.OBJECTS && value instanceof Collection<?> items) {
                meter().work(items.size());
            }
        }
        return changed;
    }

    int count() {
        return values.length;
    }

    @Nullable
    Object orNull(int index) {
        return values[index];
    }

    List<@Nullable Object> from(int index) {
        return Arrays.asList(values).subList(index, values.length);
    }

    Object get(int index) {
        return Objects.requireNonNull(values[index]);
    }

    String text(int index) {
        return (String) get(index);
    }

    String textOr(int index, String otherwise) {
        return index < values.length ? text(index) : otherwise;
    }

    long integer(int index) {
        return (Long) get(index);
    }

    long integerOr(int index, long otherwise) {
        return index < values.length ? integer(index) : otherwise;
    }

    double number(int index) {
        return ((Number) get(index)).doubleValue();
    }

    List<?> list(int index) {
        return (List<?>) get(index);
    }

    Instant dateTime(int index) {
        if (Comparison.asDateTime(get(index)) instanceof Instant instant) {
            return instant;
        }
        throw mismatch("This needs a date-time such as '2024-05-17T09:30:00Z'", get(index));
    }

    /** The pattern, compiled once for as long as it stays the same. */
    Regex regex(String pattern, boolean ignoreCase) {
        return run.stateOf(owner, Regex.class, () -> new Regex(meter())).use(pattern, ignoreCase, at);
    }

    Position at() {
        return at;
    }

    GraphReader graph() {
        return run.graph();
    }

    Meter meter() {
        return run.meter();
    }

    /** Charges memory that the call is about to use, until it returns. */
    void reserve(long bytes) {
        meter().reserve(bytes);
        reserved += bytes;
        meter().work(bytes / 64);
    }

    /** Reserves a text of this many chars, and the buffer that it is built in. */
    void reserveText(double length) {
        Operation.checkTextLength((long) length, at);
        reserve(4 * (long) Math.max(0, length));
    }

    void reserveItems(double count) {
        if (count > MAX_ITEMS) {
            throw error(ErrorCode.LIMIT_EXCEEDED, "The list is past the limit of " + MAX_ITEMS + " items.");
        }
        reserve(BYTES_PER_ITEM * (long) count);
    }

    /** Adds to a text that grows by amounts that are not known beforehand. */
    void append(StringBuilder target, String text, int from, int until) {
        Operation.checkTextLength((long) target.length() + until - from, at);
        reserve(6L * (until - from));
        meter().work(1);
        target.append(text, from, until);
    }

    /** Adds a part of a text to a list that grows. */
    void addPiece(List<String> pieces, String text, int from, int until) {
        reserve(64 + 2L * (until - from));
        pieces.add(text.substring(from, until));
    }

    void release() {
        meter().release(reserved);
        reserved = 0;
    }

    CodedException error(ErrorCode code, String problem) {
        return at.error(code, problem);
    }

    CodedException invalid(String problem) {
        return at.error(ErrorCode.INVALID_ARGUMENT, problem);
    }

    CodedException mismatch(String need, @Nullable Object value) {
        return Mismatch.of(at, need, value);
    }

    @Override
    public String toString() {
        return Arrays.stream(values).map(Literals::show).collect(Collectors.joining(", "));
    }
}
