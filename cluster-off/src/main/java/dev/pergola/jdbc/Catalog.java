package dev.pergola.jdbc;

import dev.pergola.Row;
import dev.pergola.Statements;
import dev.pergola.storage.value.Values;
import java.sql.DatabaseMetaData;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The listings of {@link DatabaseMetaData}, from {@code SHOW} statements. A row has the columns that are not NULL, by
 * JDBC's names for them. Names are matched in any case, as statements match them.
 */
record Catalog(Statements database) {
    private static final List<String> TABLE_TYPES = List.of("TABLE", "VIEW");

    private static final Pattern PATTERN_PART = Pattern.compile("(?s)\\\\.|.");

    /** The arguments are those of the method, which mostly starts with a catalog and a schema. */
    List<Map<String, ?>> rowsOf(String method, Object[] arguments) {
        Stream<Map<String, ?>> rows =
                switch (method) {
                    case "getTableTypes" -> TABLE_TYPES.stream().map(type -> row("TABLE_TYPE", type));
                    case "getTypeInfo" -> sorted(types(), "DATA_TYPE");
                    case "getTables" -> tables(like(arguments[2]), (String[]) arguments[3]);
                    case "getColumns" ->
                        sorted(tables(like(arguments[2]), null), "TABLE_NAME")
                                .flatMap(table -> columns(nameIn(table), like(arguments[3])));
                    case "getPrimaryKeys" -> sorted(primaryKey(named(arguments[2])), "COLUMN_NAME");
                    case "getIndexInfo" ->
                        sorted(
                                tables(named(arguments[2]), new String[] {"TABLE"})
                                        .flatMap(table -> indexes(nameIn(table), (Boolean) arguments[3])),
                                "NON_UNIQUE",
                                "INDEX_NAME");
                    case "getImportedKeys" -> sorted(foreignKeys(named(null), named(arguments[2])), "PKTABLE_NAME");
                    case "getExportedKeys" -> sorted(foreignKeys(named(arguments[2]), named(null)), "FKTABLE_NAME");
                    case "getCrossReference" -> foreignKeys(named(arguments[2]), named(arguments[5]));
                    default -> Stream.empty();
                };
        return rows.toList();
    }

    private Stream<Map<String, ?>> tables(Predicate<String> name, String @Nullable [] types) {
        Stream<Map<String, ?>> tables = show("TABLES")
                .filter(table -> name.test(table.getString("name")))
                .flatMap(table -> TABLE_TYPES.stream()
                        .filter(type -> type.equalsIgnoreCase(table.getString("type"))
                                && (types == null || Arrays.stream(types).anyMatch(type::equalsIgnoreCase)))
                        .map(type -> row("TABLE_NAME", table.get("name"), "TABLE_TYPE", type)));
        return sorted(tables, "TABLE_TYPE", "TABLE_NAME");
    }

    private Stream<Map<String, ?>> columns(String table, Predicate<String> name) {
        List<Row> columns = show("COLUMNS FROM " + JdbcStatement.quoted(table)).toList();
        return IntStream.range(0, columns.size())
                .filter(position -> name.test(columns.get(position).getString("name")))
                .mapToObj(position -> column(table, columns.get(position), position + 1L));
    }

    private static Map<String, ?> column(String table, Row column, long position) {
        SizedType sized = SizedType.spelled(column.getString("type"));
        SqlType type = sized.type();
        boolean nullable = column.getBoolean("nullable");
        return row(
                "TABLE_NAME",
                table,
                "COLUMN_NAME",
                column.get("name"),
                "DATA_TYPE",
                type.code,
                "TYPE_NAME",
                type.name(),
                "COLUMN_SIZE",
                sized.precision(),
                "DECIMAL_DIGITS",
                type.isNumber() ? sized.scale() : null,
                "NUM_PREC_RADIX",
                type.isNumber() ? 10 : null,
                "NULLABLE",
                nullable ? DatabaseMetaData.columnNullable : DatabaseMetaData.columnNoNulls,
                "COLUMN_DEF",
                column.get("default"),
                "ORDINAL_POSITION",
                position,
                "IS_NULLABLE",
                nullable ? "YES" : "NO",
                "IS_AUTOINCREMENT",
                column.isNull("identity") ? "NO" : "YES",
                "IS_GENERATEDCOLUMN",
                "NO");
    }

    private Stream<Map<String, ?>> primaryKey(Predicate<String> table) {
        return constraints("primary key", table)
                .flatMap(key -> positions(key)
                        .mapToObj(i -> row(
                                "TABLE_NAME", key.get("table"),
                                "COLUMN_NAME", item(key, "columns", i),
                                "KEY_SEQ", i + 1,
                                "PK_NAME", key.get("name"))));
    }

    private Stream<Map<String, ?>> foreignKeys(Predicate<String> parent, Predicate<String> child) {
        return constraints("foreign key", child)
                .filter(key -> parent.test(key.getString("referenced_table")))
                .flatMap(key -> positions(key)
                        .mapToObj(i -> row(
                                "PKTABLE_NAME", key.get("referenced_table"),
                                "PKCOLUMN_NAME", item(key, "referenced_columns", i),
                                "FKTABLE_NAME", key.get("table"),
                                "FKCOLUMN_NAME", item(key, "columns", i),
                                "KEY_SEQ", i + 1,
                                "UPDATE_RULE", rule(key.get("on_update")),
                                "DELETE_RULE", rule(key.get("on_delete")),
                                "FK_NAME", key.get("name"),
                                "DEFERRABILITY", DatabaseMetaData.importedKeyNotDeferrable)));
    }

    private Stream<Map<String, ?>> indexes(String table, boolean onlyUnique) {
        return show("INDEXES FROM " + JdbcStatement.quoted(table))
                .filter(index -> !onlyUnique || index.getBoolean("unique"))
                .flatMap(index -> positions(index)
                        .mapToObj(i -> row(
                                "TABLE_NAME",
                                table,
                                "NON_UNIQUE",
                                !index.getBoolean("unique"),
                                "INDEX_NAME",
                                index.get("name"),
                                "TYPE",
                                (int) DatabaseMetaData.tableIndexOther,
                                "ORDINAL_POSITION",
                                i + 1,
                                "COLUMN_NAME",
                                item(index, "columns", i),
                                "ASC_OR_DESC",
                                "A")));
    }

    private static Stream<Map<String, ?>> types() {
        return Stream.of(SqlType.values())
                .filter(type -> type != SqlType.ELEMENT && type != SqlType.ANY)
                .map(type -> row(
                        "TYPE_NAME",
                        type.name(),
                        "DATA_TYPE",
                        type.code,
                        "PRECISION",
                        type.precision,
                        "LITERAL_PREFIX",
                        type.javaClass == String.class ? "'" : null,
                        "LITERAL_SUFFIX",
                        type.javaClass == String.class ? "'" : null,
                        "NULLABLE",
                        DatabaseMetaData.typeNullable,
                        "CASE_SENSITIVE",
                        type.javaClass == String.class,
                        "SEARCHABLE",
                        DatabaseMetaData.typeSearchable,
                        "UNSIGNED_ATTRIBUTE",
                        false,
                        "FIXED_PREC_SCALE",
                        false,
                        "AUTO_INCREMENT",
                        type.javaClass == Long.class || type.javaClass == Integer.class,
                        "NUM_PREC_RADIX",
                        type.isNumber() ? 10 : null));
    }

    private Stream<Row> constraints(String kind, Predicate<String> table) {
        return show("CONSTRAINTS").filter(row -> kind.equals(row.get("kind")) && table.test(row.getString("table")));
    }

    private Stream<Row> show(String what) {
        return database.execute("SHOW " + what).rows().stream();
    }

    private static IntStream positions(Row row) {
        return IntStream.range(0, Objects.requireNonNull(row.getList("columns")).size());
    }

    private static @Nullable Object item(Row row, String list, int position) {
        return Objects.requireNonNull(row.getList(list)).get(position);
    }

    private static int rule(@Nullable Object action) {
        return switch (String.valueOf(action).toLowerCase(Locale.ROOT)) {
            case "cascade" -> DatabaseMetaData.importedKeyCascade;
            case "restrict" -> DatabaseMetaData.importedKeyRestrict;
            case "set null" -> DatabaseMetaData.importedKeySetNull;
            case "set default" -> DatabaseMetaData.importedKeySetDefault;
            default -> DatabaseMetaData.importedKeyNoAction;
        };
    }

    private static String nameIn(Map<String, ?> table) {
        return String.valueOf(table.get("TABLE_NAME"));
    }

    /** Null stands for every name. */
    private static Predicate<String> named(@Nullable Object name) {
        return name == null ? any -> true : ((String) name)::equalsIgnoreCase;
    }

    private static Predicate<String> like(@Nullable Object pattern) {
        if (pattern == null) {
            return any -> true;
        }
        StringBuilder regex = new StringBuilder("(?isu)");
        for (MatchResult part : PATTERN_PART
                .matcher(((String) pattern).replaceAll("%{3,}", "%%"))
                .results()
                .toList()) {
            String text = part.group();
            regex.append(
                    text.equals("%")
                            ? ".*"
                            : text.equals("_") ? "." : Pattern.quote(text.replaceFirst("^\\\\(?=.)", "")));
        }
        return Pattern.compile(regex.toString()).asMatchPredicate();
    }

    /** The sort is stable, so the columns of a key stay in order. */
    private static Stream<Map<String, ?>> sorted(Stream<Map<String, ?>> rows, String... columns) {
        return rows.sorted(Comparator.comparing(row -> inOrder(row, List.of(columns)), Values::compare));
    }

    static List<?> inOrder(Map<String, ?> row, List<String> columns) {
        return columns.stream().map(row::get).toList();
    }

    /** From names and values by turns. */
    private static Map<String, ?> row(@Nullable Object... cells) {
        Map<String, @Nullable Object> row = new HashMap<>();
        for (int i = 0; i < cells.length; i += 2) {
            row.put(
                    (String) cells[i],
                    cells[i + 1] instanceof Integer number ? (Long) number.longValue() : cells[i + 1]);
        }
        return row;
    }
}
