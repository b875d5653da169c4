package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.VertexRef;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A property of what is known to be a vertex, an edge or NULL. */
public record ElementProperty(Expr owner, int property, String name) implements Expr {
    /** A longer batch is part of work that keeps the way to the pages in the processor's cache. */
    private static final int MAX_PREFETCHED_ROWS = 64;

    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector owners = evaluator.evaluate(owner, rows);
        GraphReader graph = evaluator.run().graph();
        // Each row may have to load a page, so the clock is read after every full batch.
        evaluator.run().meter().work(2L * rows.size());
        if (owners.layout() == Layout.VERTICES && !owners.mayHaveNulls()) {
            if (rows.size() <= MAX_PREFETCHED_ROWS) {
                graph.prefetchProperty(property, owners.bits(), rows.size());
            }
            graph.appendVertexProperty(property, owners.bits(), rows.size(), into);
        } else {
            for (int row = 0; row < rows.size(); row++) {
                into.append(read(graph, owners.get(row), property));
            }
        }
        return into;
    }

    static @Nullable Object read(GraphReader graph, @Nullable Object element, int property) {
        if (element instanceof VertexRef vertex) {
            return graph.vertexProperty(vertex.id(), property);
        }
        return element instanceof EdgeRef edge ? graph.edgeProperty(edge, property) : null;
    }

    @Override
    public List<Expr> operands() {
        return List.of(owner);
    }

    @Override
    public String toString() {
        return owner + "." + name;
    }
}
