package dev.pergola.query.bind;

import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.query.plan.Subquery;
import dev.pergola.query.syntax.Name;
import dev.pergola.storage.model.ColumnType;
import dev.pergola.storage.model.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A query with its names resolved.
 *
 * @param columnTypes null for a column whose type only the run shows
 * @param extendedSchema the schema with the names that the query adds, if it adds any
 * @param missedName whether its meaning would change if the graph had one more name
 */
public record BoundQuery(
        List<Step> steps,
        List<Subquery> subqueries,
        int slotCount,
        List<String> columnNames,
        List<Slot> columns,
        List<@Nullable ColumnType> columnTypes,
        Parameters parameters,
        @Nullable Schema extendedSchema,
        boolean missedName,
        List<String> warnings,
        List<GraphReference> graphs) {
    /** A place where a statement in SQL names a graph, or means the current one, and the number that its steps use. */
    public record GraphReference(@Nullable Name name, int number) {}
}
