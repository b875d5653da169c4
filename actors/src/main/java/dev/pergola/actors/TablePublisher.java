package dev.pergola.actors;

import static java.util.stream.Collectors.joining;

import dev.pergola.actors.job.JobSteps;
import dev.pergola.query.algorithm.VertexValues;
import dev.pergola.query.algorithm.staged.Findings;
import dev.pergola.query.budget.Budget;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Upserts a row for each vertex, keyed by the operation and the vertex's name. */
final class TablePublisher extends Publisher {
    /** The columns before those of the values. The first two are the primary key. */
    static final List<String> KEY_COLUMNS = List.of("operation_id", "vertex_id", "source_sequence");

    private final Database database;
    private final Findings findings;
    private final String operation;
    private final long sequence;
    private final String create;
    private final String upsert;

    /** @param names the {@link #KEY_COLUMNS}, and then one for each of the findings' values */
    TablePublisher(
            Database database, Findings findings, String table, List<String> names, String operation, long sequence) {
        this.database = database;
        this.findings = findings;
        this.operation = operation;
        this.sequence = sequence;
        List<String> columns = names.stream().map(TablePublisher::identifier).toList();
        List<String> types =
                new ArrayList<>(List.of("TEXT", findings.graph().hasTextNames() ? "TEXT" : "BIGINT", "BIGINT"));
        findings.values().forEach(values -> types.add(typeOf(values)));
        this.create = "CREATE TABLE IF NOT EXISTS " + identifier(table) + " ("
                + IntStream.range(0, types.size())
                        .mapToObj(i -> columns.get(i) + " " + types.get(i))
                        .collect(joining(", "))
                + ", PRIMARY KEY (operation_id, vertex_id))";
        this.upsert = "INSERT INTO " + identifier(table) + " (" + String.join(", ", columns) + ") SELECT "
                + IntStream.range(0, columns.size())
                        .mapToObj(i -> "r.value[" + i + "]")
                        .collect(joining(", "))
                + " FROM unnest($rows) AS r ON CONFLICT (operation_id, vertex_id) DO UPDATE SET "
                + columns.stream()
                        .skip(2)
                        .map(column -> column + " = excluded." + column)
                        .collect(joining(", "));
    }

    @Override
    long publish(int from, int until, JobSteps.Control control) {
        if (from == 0) {
            execute(create, Map.of(), control);
        }
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (int vertex = from; vertex < until; vertex++) {
            List<@Nullable Object> row =
                    new ArrayList<>(KEY_COLUMNS.size() + findings.values().size());
            row.addAll(List.of(operation, findings.graph().nameOf(vertex), sequence));
            for (VertexValues values : findings.values()) {
                row.add(values.get(vertex));
            }
            rows.add(row);
        }
        execute(upsert, Map.of("rows", rows), control);
        return rows.size();
    }

    private void execute(String text, Map<String, ?> parameters, JobSteps.Control control) {
        CallOptions options = new CallOptions(null, Budget.DEFAULT.withoutTimeout(), null, false);
        complete(
                () -> {
                    Call call = Conversation.ofSeparateCalls(database)
                            .script(text, parameters, options)
                            .whole(Delivery.DROP);
                    return new Started(call.next(), call::cancel);
                },
                control);
    }

    private static String typeOf(VertexValues values) {
        return values.kind() == ValueKind.FLOAT
                ? "DOUBLE PRECISION"
                : values.kind() == ValueKind.TEXT ? "TEXT" : "BIGINT";
    }

    private static String identifier(String name) {
        return "`" + name.replace("`", "``") + "`";
    }
}
