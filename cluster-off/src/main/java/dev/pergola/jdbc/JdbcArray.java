package dev.pergola.jdbc;

import dev.pergola.query.format.CellText;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Serves {@link Array} with a list value. */
record JdbcArray(List<?> items) implements Facade.Target {
    private static final Facade<Array, JdbcArray> FACADE = new Facade<>(Array.class, JdbcArray.class);

    static Array of(List<?> items) {
        return FACADE.of(new JdbcArray(items));
    }

    private SqlType type() {
        List<SqlType> types = items.stream()
                .filter(Objects::nonNull)
                .map(SqlType::of)
                .distinct()
                .toList();
        return types.size() == 1 ? types.get(0) : SqlType.ANY;
    }

    public String getBaseTypeName() {
        return type().name();
    }

    public int getBaseType() {
        return type().code;
    }

    public Object getArray() throws SQLException {
        @Nullable Object[] array = (Object[]) java.lang.reflect.Array.newInstance(type().javaClass, items.size());
        for (int i = 0; i < array.length; i++) {
            array[i] = items.get(i) == null ? null : Conversions.to(Object.class, items.get(i));
        }
        return array;
    }

    public ResultSet getResultSet() {
        List<List<?>> rows = new ArrayList<>();
        items.forEach(item -> rows.add(Arrays.asList(rows.size() + 1L, item)));
        return JdbcResultSet.listing(List.of("INDEX", "VALUE"), rows);
    }

    public void free() {}

    @Override
    public String toString() {
        return CellText.of(items);
    }
}
