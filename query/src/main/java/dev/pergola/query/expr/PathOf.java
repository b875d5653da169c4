package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.PathRef;
import dev.pergola.storage.value.ValueVector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A path variable, put together from its first vertex and from its links, each an edge or a list of edges. */
public record PathOf(String name, Slot start, List<Slot> links) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        long[] starts = rows.vertices(start.index());
        for (int row = 0; row < rows.size(); row++) {
            List<EdgeRef> edges = new ArrayList<>();
            for (Slot link : links) {
                Object value = rows.column(link.index()).get(row);
                if (value instanceof List<?> repeated) {
                    repeated.forEach(edge -> edges.add((EdgeRef) edge));
                } else if (value instanceof EdgeRef edge) {
                    edges.add(edge);
                }
            }
            evaluator.hold(96 + 8L * edges.size());
            into.append(new PathRef(starts[row], Collections.unmodifiableList(edges)));
        }
        return into;
    }

    @Override
    public List<Expr> operands() {
        List<Expr> operands = new ArrayList<>(links);
        operands.add(start);
        return operands;
    }

    @Override
    public String toString() {
        return name;
    }
}
