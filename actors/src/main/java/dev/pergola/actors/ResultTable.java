package dev.pergola.actors;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableColumn;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A table that can take a job's rows as they are, with the exact names of itself and of the job's columns. */
record ResultTable(String name, List<String> columns) {
    /** The columns before those of the values. The first two are the primary key. */
    static final List<String> KEY_COLUMNS = List.of("operation_id", "vertex_id", "source_sequence");

    /**
     * Null if there is no such table. One that does not fit is an {@code invalid_argument}.
     *
     * @param names the {@link #KEY_COLUMNS}, and then those of the values
     * @param kinds for each name, the kind of its values, or null if that is not known yet
     */
    static @Nullable ResultTable find(
            Database database, String wanted, List<String> names, List<@Nullable ValueKind> kinds) {
        Table table = database.graphs().catalog().table(wanted, false);
        if (table == null) {
            return null;
        }
        List<TableColumn> columns = new ArrayList<>();
        for (String name : names) {
            TableColumn column = table.column(name, false);
            ValueKind kind = kinds.get(columns.size());
            if (column == null) {
                throw misfit(table, "it has no column " + name);
            } else if (kind != null && !holds(column, kind)) {
                throw misfit(
                        table,
                        "its column " + column.name() + " is " + column.type() + ", and the values are of the type "
                                + kind.text());
            }
            columns.add(column);
        }
        Set<Integer> key = Set.of(columns.get(0).property(), columns.get(1).property());
        if (table.keys().stream()
                .noneMatch(each -> Set.copyOf(each.properties()).equals(key))) {
            throw misfit(table, "its key is not (operation_id, vertex_id)");
        }
        return new ResultTable(
                table.name(), columns.stream().map(TableColumn::name).toList());
    }

    /** The kinds of the {@link #KEY_COLUMNS}, and then these. */
    static List<@Nullable ValueKind> kinds(@Nullable ValueKind ofVertexIds, List<@Nullable ValueKind> ofValues) {
        List<@Nullable ValueKind> kinds = new ArrayList<>();
        kinds.add(ValueKind.TEXT);
        kinds.add(ofVertexIds);
        kinds.add(ValueKind.INTEGER);
        kinds.addAll(ofValues);
        return kinds;
    }

    /** An insert would convert any other: it would round a rank to 0, and take '07' and '7' for one vertex. */
    private static boolean holds(TableColumn column, ValueKind kind) {
        ValueKind held = column.type().kind();
        return held == kind || (kind == ValueKind.INTEGER && (held == ValueKind.FLOAT || held == ValueKind.DECIMAL));
    }

    private static CodedException misfit(Table table, String reason) {
        return new CodedException(
                ErrorCode.INVALID_ARGUMENT,
                "The job cannot publish to the table " + table.name() + ": " + reason
                        + ". Alter the table, or publish to another.");
    }
}
