package dev.pergola.jdbc;

import java.lang.reflect.Method;
import java.sql.ParameterMetaData;
import java.sql.ResultSetMetaData;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Serves {@link ResultSetMetaData} and {@link ParameterMetaData}, which ask the same of each position. */
record JdbcColumns(List<String> names, List<SqlType> types) implements Facade.Target {
    private static final Facade<ResultSetMetaData, JdbcColumns> OF_RESULT =
            new Facade<>(ResultSetMetaData.class, JdbcColumns.class, JdbcColumns::family);
    private static final Facade<ParameterMetaData, JdbcColumns> OF_PARAMETERS =
            new Facade<>(ParameterMetaData.class, JdbcColumns.class, JdbcColumns::family);

    private static final int WIDEST_DISPLAY = 40;

    static ResultSetMetaData ofResult(List<String> names, List<SqlType> types) {
        return OF_RESULT.of(new JdbcColumns(names, types));
    }

    static ParameterMetaData ofParameters(int count) {
        return OF_PARAMETERS.of(
                new JdbcColumns(Collections.nCopies(count, "?"), Collections.nCopies(count, SqlType.ANY)));
    }

    private static Facade.@Nullable Call<JdbcColumns> family(Method method) {
        if (method.getParameterCount() == 0) {
            return (columns, arguments) -> columns.names.size();
        }
        BiFunction<String, SqlType, Object> answer =
                switch (method.getName()) {
                    case "getColumnName", "getColumnLabel" -> (name, type) -> name;
                    case "getColumnType", "getParameterType" -> (name, type) -> type.code;
                    case "getColumnTypeName", "getParameterTypeName" -> (name, type) -> type.name();
                    case "getColumnClassName", "getParameterClassName" -> (name, type) -> type.javaClass.getName();
                    case "getColumnDisplaySize" -> (name, type) -> Math.min(WIDEST_DISPLAY, type.precision + 4);
                    case "getPrecision" -> (name, type) -> type.precision;
                    case "getScale" -> (name, type) -> 0;
                    case "getTableName", "getSchemaName", "getCatalogName" -> (name, type) -> "";
                    case "getParameterMode" -> (name, type) -> ParameterMetaData.parameterModeIn;
                    case "isNullable" -> (name, type) -> ResultSetMetaData.columnNullableUnknown;
                    case "isSigned" -> (name, type) -> type.isNumber();
                    case "isCaseSensitive" -> (name, type) -> type == SqlType.TEXT;
                    case "isSearchable", "isReadOnly" -> (name, type) -> true;
                    case "isAutoIncrement", "isCurrency", "isWritable", "isDefinitelyWritable" -> (name, type) -> false;
                    default -> null;
                };
        return answer == null
                ? null
                : (columns, arguments) -> {
                    int position = SqlErrors.fromZero((Integer) arguments[0], columns.names.size(), "column");
                    return answer.apply(columns.names.get(position), columns.types.get(position));
                };
    }
}
