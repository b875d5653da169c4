package dev.pergola;

import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.Vertex;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of a result, read by position from 0 or by column name. A typed getter throws {@code type_error} for a value
 * of another kind. Those that return an object give null for NULL; those that return a primitive throw.
 */
public interface Row {
    List<String> columns();

    /** Each value is null or of a class that {@link ValueKind} lists. Unmodifiable. */
    List<@Nullable Object> values();

    /** The row by column name, in column order. */
    default Map<String, @Nullable Object> toMap() {
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int column = 0; column < columns().size(); column++) {
            map.put(columns().get(column), get(column));
        }
        return Collections.unmodifiableMap(map);
    }

    default @Nullable Object get(int column) {
        List<@Nullable Object> values = values();
        if (column < 0 || column >= values.size()) {
            throw noSuchColumn(column + " (they count from 0)");
        }
        return values.get(column);
    }

    default @Nullable Object get(String column) {
        return get(position(column));
    }

    default boolean isNull(int column) {
        return get(column) == null;
    }

    default boolean isNull(String column) {
        return get(column) == null;
    }

    default long getLong(int column) {
        if (get(column) instanceof Long number) {
            return number;
        }
        throw wrongKind(column, ValueKind.INTEGER);
    }

    default long getLong(String column) {
        return getLong(position(column));
    }

    /** A float, or an integer or a decimal as the nearest float. */
    default double getDouble(int column) {
        if (get(column) instanceof Number number) {
            return number.doubleValue();
        }
        throw wrongKind(column, ValueKind.FLOAT);
    }

    default double getDouble(String column) {
        return getDouble(position(column));
    }

    default boolean getBoolean(int column) {
        if (get(column) instanceof Boolean truth) {
            return truth;
        }
        throw wrongKind(column, ValueKind.BOOLEAN);
    }

    default boolean getBoolean(String column) {
        return getBoolean(position(column));
    }

    default @Nullable String getString(int column) {
        return (String) ofKind(column, ValueKind.TEXT);
    }

    default @Nullable String getString(String column) {
        return getString(position(column));
    }

    /** A decimal, or an integer as one. */
    default @Nullable BigDecimal getDecimal(int column) {
        return get(column) instanceof Long whole
                ? BigDecimal.valueOf(whole)
                : (BigDecimal) ofKind(column, ValueKind.DECIMAL);
    }

    default @Nullable BigDecimal getDecimal(String column) {
        return getDecimal(position(column));
    }

    default @Nullable LocalDate getDate(int column) {
        return (LocalDate) ofKind(column, ValueKind.DATE);
    }

    default @Nullable LocalDate getDate(String column) {
        return getDate(position(column));
    }

    default @Nullable LocalTime getTime(int column) {
        return (LocalTime) ofKind(column, ValueKind.TIME);
    }

    default @Nullable LocalTime getTime(String column) {
        return getTime(position(column));
    }

    /** A date-time, or the start of a date in UTC. */
    default @Nullable Instant getInstant(int column) {
        return get(column) instanceof LocalDate date
                ? DateTimes.instantOf(date)
                : (Instant) ofKind(column, ValueKind.DATETIME);
    }

    default @Nullable Instant getInstant(String column) {
        return getInstant(position(column));
    }

    default byte @Nullable [] getBytes(int column) {
        return ofKind(column, ValueKind.BLOB) instanceof Blob blob ? blob.bytes() : null;
    }

    default byte @Nullable [] getBytes(String column) {
        return getBytes(position(column));
    }

    @SuppressWarnings("unchecked") // A list value is unmodifiable.
    default @Nullable List<@Nullable Object> getList(int column) {
        return (List<@Nullable Object>) ofKind(column, ValueKind.LIST);
    }

    default @Nullable List<@Nullable Object> getList(String column) {
        return getList(position(column));
    }

    @SuppressWarnings("unchecked") // A map value is unmodifiable, and its keys are text.
    default @Nullable Map<String, @Nullable Object> getMap(int column) {
        return (Map<String, @Nullable Object>) ofKind(column, ValueKind.MAP);
    }

    default @Nullable Map<String, @Nullable Object> getMap(String column) {
        return getMap(position(column));
    }

    default @Nullable Vertex getVertex(int column) {
        return (Vertex) ofKind(column, ValueKind.VERTEX);
    }

    default @Nullable Vertex getVertex(String column) {
        return getVertex(position(column));
    }

    default @Nullable Edge getEdge(int column) {
        return (Edge) ofKind(column, ValueKind.EDGE);
    }

    default @Nullable Edge getEdge(String column) {
        return getEdge(position(column));
    }

    default @Nullable GraphPath getPath(int column) {
        return (GraphPath) ofKind(column, ValueKind.PATH);
    }

    default @Nullable GraphPath getPath(String column) {
        return getPath(position(column));
    }

    private int position(String column) {
        int position = columns().indexOf(column);
        if (position < 0) {
            throw noSuchColumn("'" + column + "'");
        }
        return position;
    }

    private @Nullable Object ofKind(int column, ValueKind kind) {
        Object value = get(column);
        if (value != null && ValueKind.of(value) != kind) {
            throw wrongKind(column, kind);
        }
        return value;
    }

    private PergolaException noSuchColumn(String column) {
        return new PergolaException(
                ErrorCode.INVALID_ARGUMENT, "There is no column " + column + ". The columns are " + columns() + ".");
    }

    private PergolaException wrongKind(int column, ValueKind wanted) {
        return new PergolaException(
                ErrorCode.TYPE_ERROR,
                "Column '" + columns().get(column) + "' is "
                        + ValueKind.of(get(column)).text() + " in this row, not " + wanted.text()
                        + ". Read it with get, or test it with isNull first.");
    }
}
