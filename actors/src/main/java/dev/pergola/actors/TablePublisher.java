package dev.pergola.actors;

import static java.util.stream.Collectors.joining;

import dev.pergola.actors.job.JobSteps;
import dev.pergola.query.algorithm.VertexValues;
import dev.pergola.query.algorithm.staged.Findings;
import dev.pergola.query.budget.Budget;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Upserts a row for each vertex, keyed by the operation and the vertex's name. */
final class TablePublisher extends Publisher {
    private final Database database;
    private final Findings findings;
    private final String name;
    private final List<String> names;
    private final List<@Nullable ValueKind> kinds;
    private final String operation;
    private final long sequence;

    /** @param names the {@link ResultTable#KEY_COLUMNS}, and then one for each of the findings' values */
    TablePublisher(
            Database database, Findings findings, String table, List<String> names, String operation, long sequence) {
        this.database = database;
        this.findings = findings;
        this.name = table;
        this.names = names;
        this.operation = operation;
        this.sequence = sequence;
        this.kinds = ResultTable.kinds(
                findings.graph().hasTextNames() ? ValueKind.TEXT : ValueKind.INTEGER,
                findings.values().stream().map(VertexValues::kind).toList());
    }

    @Override
    Handled publish(int from, int until, JobSteps.Control control) {
        ResultTable table = from == 0 ? prepare(control) : table();
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int vertex = from; vertex < until; vertex++) {
            List<@Nullable Object> row = new ArrayList<>(names.size());
            row.addAll(List.of(operation, findings.graph().nameOf(vertex), sequence));
            for (VertexValues values : findings.values()) {
                row.add(values.get(vertex));
            }
            rows.add(row);
        }
        execute(upsert(table), Map.of("rows", rows), control);
        return new Handled(until, rows.size());
    }

    /** Creates the table, or deletes the rows that a removed job with this ID has left in it. */
    private ResultTable prepare(JobSteps.Control control) {
        if (database.graphs().catalog().table(name, false) == null) {
            execute(create(), Map.of(), control);
        }
        ResultTable table = table();
        String own = " FROM " + identifier(table.name()) + " WHERE "
                + identifier(table.columns().get(0)) + " = $id";
        String vertex = identifier(table.columns().get(1));
        String delete = "DELETE" + own + " AND " + vertex + " IN (SELECT " + vertex + own + " LIMIT " + MAX_BATCH + ")";
        long deleted;
        do {
            deleted =
                    execute(delete, Map.of("id", operation), control).changes().rowsDeleted();
        } while (deleted > 0);
        return table;
    }

    /** Without vertices, nothing tells the kind of their IDs, and no value can be harmed. */
    private ResultTable table() {
        List<@Nullable ValueKind> known = new ArrayList<>(kinds);
        known.replaceAll(kind -> findings.graph().vertexCount() == 0 ? null : kind);
        ResultTable table = ResultTable.find(database, name, names, known);
        if (table == null) {
            throw new CodedException(
                    ErrorCode.TABLE_NOT_FOUND,
                    "The table " + name + " was dropped while the job published to it. Remove the job " + operation
                            + ", and start it again.");
        }
        return table;
    }

    private String create() {
        return "CREATE TABLE IF NOT EXISTS " + identifier(name) + " ("
                + IntStream.range(0, names.size())
                        .mapToObj(i -> identifier(names.get(i)) + " " + typeOf(kinds.get(i)))
                        .collect(joining(", "))
                + ", PRIMARY KEY (operation_id, vertex_id))";
    }

    private static String upsert(ResultTable table) {
        List<String> columns =
                table.columns().stream().map(TablePublisher::identifier).toList();
        return "INSERT INTO " + identifier(table.name()) + " (" + String.join(", ", columns) + ") SELECT "
                + IntStream.range(0, columns.size())
                        .mapToObj(i -> "r.value[" + i + "]")
                        .collect(joining(", "))
                + " FROM unnest($rows) AS r ON CONFLICT (" + String.join(", ", columns.subList(0, 2))
                + ") DO UPDATE SET "
                + columns.stream()
                        .skip(2)
                        .map(column -> column + " = excluded." + column)
                        .collect(joining(", "));
    }

    private Output execute(String text, Map<String, ?> parameters, JobSteps.Control control) {
        CallOptions options = new CallOptions(null, Budget.DEFAULT.withoutTimeout(), null, false, null);
        return complete(
                () -> {
                    Call call = Conversation.ofSeparateCalls(database)
                            .script(text, parameters, options)
                            .whole(Delivery.DROP);
                    return new Started(call.next(), call::cancel);
                },
                control);
    }

    private static String typeOf(@Nullable ValueKind kind) {
        return kind == ValueKind.FLOAT ? "DOUBLE PRECISION" : kind == ValueKind.TEXT ? "TEXT" : "BIGINT";
    }

    private static String identifier(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
