package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.VertexRef;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/** Whether a matched vertex has a label or, for {@link GraphReader#ANY_LABEL}, at least one. */
public record HasLabel(Slot vertex, int label, String name) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        GraphReader graph = evaluator.run().graph();
        ValueVector column = rows.column(vertex.index());
        if (column.mayHaveNulls()) {
            for (int row = 0; row < rows.size(); row++) {
                into.append(column.get(row) instanceof VertexRef found ? test(graph, found.id()) : null);
            }
            return into;
        }
        long[] vertices = rows.vertices(vertex.index());
        long[] truth = into.extend(Layout.BOOLEANS, rows.size());
        if (label != GraphReader.ANY_LABEL) {
            graph.testLabel(label, vertices, rows.size(), truth);
            return into;
        }
        for (int row = 0; row < rows.size(); row++) {
            truth[row] = hasAny(graph, vertices[row]) ? 1 : 0;
        }
        return into;
    }

    private boolean test(GraphReader graph, long id) {
        return label == GraphReader.ANY_LABEL ? hasAny(graph, id) : graph.hasLabel(id, label);
    }

    static boolean hasAny(GraphReader graph, long id) {
        IntList labels = graph.labelsOf(id);
        return labels != null && !labels.isEmpty();
    }

    @Override
    public List<Expr> operands() {
        return List.of(vertex);
    }

    @Override
    public String toString() {
        return vertex + ":" + name;
    }
}
