package dev.pergola.jdbc;

import java.lang.reflect.Method;
import java.sql.ParameterMetaData;
import java.sql.ResultSetMetaData;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Serves {@link ResultSetMetaData} and {@link ParameterMetaData}, which ask the same of each position. */
record JdbcColumns(List<String> names, List<SizedType> types) implements Facade.Target {
    private static final Facade<ResultSetMetaData, JdbcColumns> OF_RESULT =
            new Facade<>(ResultSetMetaData.class, JdbcColumns.class, JdbcColumns::family);
    private static final Facade<ParameterMetaData, JdbcColumns> OF_PARAMETERS =
            new Facade<>(ParameterMetaData.class, JdbcColumns.class, JdbcColumns::family);

    private static final int WIDEST_DISPLAY = 40;

    static ResultSetMetaData ofResult(List<String> names, List<SizedType> types) {
        return OF_RESULT.of(new JdbcColumns(names, types));
    }

    static ParameterMetaData ofParameters(int count) {
        return OF_PARAMETERS.of(
                new JdbcColumns(Collections.nCopies(count, "?"), Collections.nCopies(count, SizedType.ANY)));
    }

    private static Facade.@Nullable Call<JdbcColumns> family(Method method) {
        if (method.getParameterCount() == 0) {
            return (columns, arguments) -> columns.names.size();
        }
        BiFunction<String, SizedType, Object> answer =
                switch (method.getName()) {
                    case "getColumnName", "getColumnLabel" -> (name, sized) -> name;
                    case "getColumnType", "getParameterType" -> (name, sized) -> sized.type().code;
                    case "getColumnTypeName", "getParameterTypeName" ->
                        (name, sized) -> sized.type().name();
                    case "getColumnClassName", "getParameterClassName" ->
                        (name, sized) -> sized.type().javaClass.getName();
                    case "getColumnDisplaySize" -> (name, sized) -> Math.min(WIDEST_DISPLAY - 4, sized.precision()) + 4;
                    case "getPrecision" -> (name, sized) -> sized.precision();
                    case "getScale" -> (name, sized) -> sized.scale();
                    case "getTableName", "getSchemaName", "getCatalogName" -> (name, sized) -> "";
                    case "getParameterMode" -> (name, sized) -> ParameterMetaData.parameterModeIn;
                    case "isNullable" -> (name, sized) -> ResultSetMetaData.columnNullableUnknown;
                    case "isSigned" -> (name, sized) -> sized.type().isNumber();
                    case "isCaseSensitive" -> (name, sized) -> sized.type().javaClass == String.class;
                    case "isSearchable", "isReadOnly" -> (name, sized) -> true;
                    case "isAutoIncrement", "isCurrency", "isWritable", "isDefinitelyWritable" ->
                        (name, sized) -> false;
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
