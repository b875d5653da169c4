package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.plan.DeleteStep;
import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.PathRef;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.VertexRef;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs {@link DeleteStep}. */
final class DeleteElements extends WriteElements {
    private final DeleteStep step;

    /** What is left of the batch, and of each list, path or vertex's edges that it has led into. */
    private final Deque<Iterator<?>> pending = new ArrayDeque<>();

    private boolean deletedVertex;

    DeleteElements(DeleteStep step, Operator input, Execution run) {
        super(step, input, run);
        this.step = step;
    }

    @Override
    void begin(Batch batch) {
        for (ValueVector column : evaluator.evaluateAll(step.elements(), batch)) {
            pending.add(IntStream.range(0, batch.size()).mapToObj(column::get).iterator());
        }
    }

    @Override
    boolean write(Batch batch) {
        for (int done = 0; done < ELEMENTS_PER_CALL && !pending.isEmpty(); done++) {
            run.meter().work(WORK_PER_ELEMENT);
            Iterator<?> values = pending.element();
            if (values.hasNext()) {
                delete(values.next());
            } else {
                pending.pop();
            }
        }
        return pending.isEmpty();
    }

    /** Reading the changed graph is what refuses a deleted vertex that still has edges. */
    @Override
    void finish() {
        if (deletedVertex) {
            run.graph();
        }
    }

    private void delete(@Nullable Object value) {
        if (value instanceof EdgeRef edge) {
            run.transaction().deleteEdge(edge);
        } else if (value instanceof VertexRef vertex) {
            deleteVertex(vertex.id());
        } else if (value instanceof PathRef path) {
            List<Object> elements = new ArrayList<>(List.of(new VertexRef(path.start())));
            path.edges()
                    .forEach(edge ->
                            elements.addAll(List.of(edge, new VertexRef(edge.source()), new VertexRef(edge.target()))));
            pending.push(elements.iterator());
        } else if (value instanceof List<?> list) {
            pending.push(list.iterator());
        } else if (value != null) {
            throw Mismatch.of(step.at(), "DELETE needs a vertex, an edge, a path or a list of them", value);
        }
    }

    private void deleteVertex(long vertex) {
        if (run.transaction().currentVertex(vertex) == null) {
            return;
        }
        run.transaction().deleteVertex(vertex);
        deletedVertex = true;
        if (step.detach()) {
            pending.push(new Edges(vertex, Direction.OUT));
            pending.push(new Edges(vertex, Direction.IN));
        }
    }

    /** A vertex's edges in one direction, as they were before the clause. */
    private final class Edges implements Iterator<EdgeRef> {
        private final long vertex;
        private final Direction direction;
        private final AdjacencyCursor cursor;
        private int length;
        private int position;
        private long read;

        Edges(long vertex, Direction direction) {
            this.vertex = vertex;
            this.direction = direction;
            this.cursor = run.graph().adjacency(direction);
            cursor.open(vertex, GraphReader.ANY_LABEL);
        }

        @Override
        public boolean hasNext() {
            if (position == length) {
                length = cursor.nextRun();
                position = 0;
                read += length;
                run.meter().expandEdges(length, read);
            }
            return length > 0;
        }

        @Override
        public EdgeRef next() {
            int at = position++;
            long other = cursor.neighbour(at);
            return direction == Direction.OUT
                    ? new EdgeRef(cursor.edgeId(at), cursor.label(at), vertex, other)
                    : new EdgeRef(cursor.edgeId(at), cursor.label(at), other, vertex);
        }
    }
}
