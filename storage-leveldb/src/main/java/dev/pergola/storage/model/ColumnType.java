package dev.pergola.storage.model;

import dev.pergola.storage.value.ValueKind;
import org.jspecify.annotations.Nullable;

/**
 * What a column of a table may hold.
 *
 * @param size the most characters of a {@code VARCHAR}, or digits of a {@code DECIMAL}; 0 if there is no limit
 * @param scale the digits after the point of a {@code DECIMAL} that has a size
 */
public record ColumnType(Base base, int size, int scale) {
    /** The types without their sizes. They are stored by position, so new ones go last. */
    public enum Base {
        BOOLEAN(ValueKind.BOOLEAN),
        SMALLINT(ValueKind.INTEGER),
        INTEGER(ValueKind.INTEGER),
        BIGINT(ValueKind.INTEGER),
        DOUBLE(ValueKind.FLOAT),
        DECIMAL(ValueKind.DECIMAL),
        TEXT(ValueKind.TEXT),
        VARCHAR(ValueKind.TEXT),
        UUID(ValueKind.TEXT),
        DATE(ValueKind.DATE),
        TIMESTAMP(ValueKind.DATETIME),
        BLOB(ValueKind.BLOB),
        JSON(null),
        TIME(ValueKind.TIME);

        private final @Nullable ValueKind kind;

        Base(@Nullable ValueKind kind) {
            this.kind = kind;
        }
    }

    public static ColumnType of(Base base) {
        return new ColumnType(base, 0, 0);
    }

    /** The type that {@link #toString} spelled. */
    public static ColumnType valueOf(String spelled) {
        String[] parts = spelled.split("[(,)]", -1);
        return new ColumnType(
                Base.valueOf(parts[0]),
                parts.length > 2 ? Integer.parseInt(parts[1]) : 0,
                parts.length > 3 ? Integer.parseInt(parts[2]) : 0);
    }

    /** The kind of every value that is not NULL; null for JSON, which holds several. */
    public @Nullable ValueKind kind() {
        return base.kind;
    }

    /** The set of kinds that it may hold, as {@link Schema#kindsHeld} gives them. */
    public int kinds() {
        return base.kind == null ? -1 : base.kind.bit();
    }

    /** As {@code CREATE TABLE} spells it. */
    @Override
    public String toString() {
        if (size == 0) {
            return base.name();
        }
        return base + "(" + size + (base == Base.DECIMAL ? "," + scale : "") + ")";
    }
}
