package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Name;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.VertexRef;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code owner.name}, where only the run shows whether the owner is a map, a vertex or an edge. */
public record Field(Expr owner, Name name) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector owners = evaluator.evaluate(owner, rows);
        for (int row = 0; row < rows.size(); row++) {
            Object value = ElementParts.entriesOrSelf(owners.get(row));
            if (value instanceof Map<?, ?> map) {
                into.append(entry(map, evaluator.run()));
            } else if (value instanceof VertexRef || value instanceof EdgeRef) {
                into.append(property(value, name.text(), name.quoted(), evaluator.run()));
            } else if (value == null) {
                into.appendNull();
            } else {
                throw Mismatch.of(name.at(), "Reading ." + name.text() + " needs a vertex, an edge or a map", value);
            }
        }
        return into;
    }

    private @Nullable Object entry(Map<?, ?> map, Execution run) {
        Object value = map.get(name.text());
        if (value != null || name.quoted() || map.containsKey(name.text())) {
            return value;
        }
        run.meter().work(map.size());
        Object found = null;
        for (Object key : map.keySet()) {
            if (name.text().equalsIgnoreCase((String) key)) {
                if (found != null) {
                    throw name.at()
                            .error(
                                    ErrorCode.SEMANTIC_ERROR,
                                    name.text() + " could be " + found + " or " + key + ". Use the exact spelling.");
                }
                found = key;
            }
        }
        return found == null ? null : map.get(found);
    }

    static @Nullable Object property(Object element, String name, boolean exact, Execution run) {
        int property = run.graph().schema().properties().find(name, exact);
        if (property == NameTable.UNKNOWN && run.inTransaction()) {
            run.transaction().missedName();
        }
        return ElementProperty.read(run.graph(), element, property);
    }

    @Override
    public List<Expr> operands() {
        return List.of(owner);
    }

    @Override
    public String toString() {
        return owner + "." + name.text();
    }
}
