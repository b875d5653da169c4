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
        Execution run = evaluator.run();
        // Each row may have to load a page, so the clock is read after every full batch.
        run.meter().work(2L * rows.size());
        if (owners.layout() != Layout.VERTICES) {
            for (int row = 0; row < rows.size(); row++) {
                into.append(read(run.graph(), owners.get(row), property));
            }
        } else if (owners.mayHaveNulls()) {
            appendAroundNulls(owners, rows.size(), evaluator, into);
        } else {
            append(owners.bits(), rows.size(), run, into);
        }
        return into;
    }

    private void append(long[] vertices, int count, Execution run, ValueVector into) {
        // A transaction must note just the vertices that it has read.
        if (count > Batch.FIRST_SIZE && !run.inTransaction()) {
            run.stateOf(this, PropertyCopy.class, () -> new PropertyCopy(property, run))
                    .append(vertices, count, into);
            return;
        } else if (count <= MAX_PREFETCHED_ROWS) {
            run.graph().prefetchProperty(property, vertices, count);
        }
        run.graph().appendVertexProperty(property, vertices, count, into);
    }

    private void appendAroundNulls(ValueVector owners, int size, Evaluator evaluator, ValueVector into) {
        long[] vertices = evaluator.temporary().extend(Layout.VERTICES, size);
        int count = 0;
        for (int row = 0; row < size; row++) {
            vertices[count] = owners.bits()[row];
            count += owners.isNull(row) ? 0 : 1;
        }
        ValueVector values = evaluator.temporary();
        append(vertices, count, evaluator.run(), values);
        for (int row = 0, next = 0; row < size; row++) {
            if (owners.isNull(row)) {
                into.appendNull();
            } else {
                into.appendRow(values, next++);
            }
        }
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
