package dev.pergola.jdbc;

import dev.pergola.storage.value.Blob;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Time;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pergola's types as JDBC describes them. */
enum SqlType {
    BIGINT(Types.BIGINT, Long.class, 19),
    INTEGER(Types.INTEGER, Integer.class, 10),
    SMALLINT(Types.SMALLINT, Integer.class, 5),
    DOUBLE(Types.DOUBLE, Double.class, 17),
    DECIMAL(Types.DECIMAL, BigDecimal.class, 38),
    BOOLEAN(Types.BOOLEAN, Boolean.class, 1),
    TEXT(Types.VARCHAR, String.class, 16 << 20),
    VARCHAR(Types.VARCHAR, String.class, 16 << 20),
    UUID(Types.VARCHAR, String.class, 36),
    DATE(Types.DATE, Date.class, 10),
    TIME(Types.TIME, Time.class, 18),
    TIMESTAMP(Types.TIMESTAMP, Timestamp.class, 30),
    BLOB(Types.VARBINARY, byte[].class, 16 << 20),
    JSON(Types.OTHER, Object.class, 16 << 20),
    /** A vertex, an edge or a path. */
    ELEMENT(Types.OTHER, Object.class, 0),
    /** Of a column that has no declared type, and has shown only NULL. */
    ANY(Types.JAVA_OBJECT, Object.class, 0);

    final int code;

    /** What {@code getObject} gives. */
    final Class<?> javaClass;

    final int precision;

    SqlType(int code, Class<?> javaClass, int precision) {
        this.code = code;
        this.javaClass = javaClass;
        this.precision = precision;
    }

    static SqlType of(@Nullable Object value) {
        if (value == null) {
            return ANY;
        } else if (value instanceof Number) {
            return value instanceof Double ? DOUBLE : value instanceof BigDecimal ? DECIMAL : BIGINT;
        } else if (value instanceof String) {
            return TEXT;
        } else if (value instanceof Boolean) {
            return BOOLEAN;
        } else if (value instanceof Instant) {
            return TIMESTAMP;
        } else if (value instanceof LocalDate) {
            return DATE;
        } else if (value instanceof LocalTime) {
            return TIME;
        } else if (value instanceof Blob) {
            return BLOB;
        }
        return value instanceof List<?> || value instanceof Map<?, ?> ? JSON : ELEMENT;
    }

    /** The class that a parameter is converted to, if it is given with one of {@link Types}. */
    static Class<?> classFor(int code) {
        return switch (code) {
            case Types.TINYINT, Types.SMALLINT, Types.INTEGER, Types.BIGINT -> Long.class;
            case Types.REAL, Types.FLOAT, Types.DOUBLE -> Double.class;
            case Types.NUMERIC, Types.DECIMAL -> BigDecimal.class;
            case Types.BIT, Types.BOOLEAN -> Boolean.class;
            case Types.CHAR, Types.VARCHAR, Types.LONGVARCHAR, Types.NCHAR, Types.NVARCHAR, Types.CLOB -> String.class;
            case Types.DATE -> LocalDate.class;
            case Types.TIME -> LocalTime.class;
            case Types.TIMESTAMP, Types.TIMESTAMP_WITH_TIMEZONE -> Instant.class;
            default -> Object.class;
        };
    }

    boolean isNumber() {
        return Number.class.isAssignableFrom(javaClass);
    }
}
