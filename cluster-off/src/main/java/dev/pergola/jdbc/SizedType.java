package dev.pergola.jdbc;

import dev.pergola.storage.model.ColumnType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The type of a column with its precision and scale, as JDBC reports them. */
record SizedType(SqlType type, int precision, int scale) {
    static final SizedType ANY = of(SqlType.ANY);

    static SizedType of(SqlType type) {
        return new SizedType(type, type.precision, 0);
    }

    /** Null stands for a column that has no declared type. */
    static SizedType declared(@Nullable ColumnType column) {
        if (column == null) {
            return ANY;
        }
        SqlType type = SqlType.valueOf(column.base().name());
        return column.size() == 0 ? of(type) : new SizedType(type, column.size(), column.scale());
    }

    static List<SizedType> declared(List<@Nullable ColumnType> columns) {
        return columns.stream().map(SizedType::declared).toList();
    }

    /** From the column {@code type} of {@code DESCRIBE} or {@code EXPLAIN COLUMNS}. */
    static SizedType spelled(@Nullable String name) {
        return name == null ? ANY : declared(ColumnType.valueOf(name));
    }
}
