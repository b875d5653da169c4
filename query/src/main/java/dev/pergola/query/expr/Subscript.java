package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.VertexRef;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** {@code owner[index]}: an item of a list, an entry of a map or a property. What is not there is NULL. */
public record Subscript(Expr owner, Expr index, Position at) implements Expr {
    /** A negative index counts from the end. */
    public static @Nullable Object item(List<?> list, long index) {
        long place = index < 0 ? list.size() + index : index;
        return place >= 0 && place < list.size() ? list.get((int) place) : null;
    }

    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        ValueVector owners = evaluator.evaluate(owner, rows);
        ValueVector indexes = evaluator.evaluate(index, rows);
        for (int row = 0; row < rows.size(); row++) {
            into.append(read(ElementParts.entriesOrSelf(owners.get(row)), indexes.get(row), evaluator.run()));
        }
        return into;
    }

    private @Nullable Object read(@Nullable Object value, @Nullable Object key, Execution run) {
        if (value == null || key == null) {
            return null;
        } else if (value instanceof List<?> list) {
            if (key instanceof Long place) {
                return item(list, place);
            }
            throw Mismatch.of(at, "A subscript of a list needs an integer", key);
        } else if (!(value instanceof Map<?, ?> || value instanceof VertexRef || value instanceof EdgeRef)) {
            throw Mismatch.of(at, "A subscript needs a list, a map, a vertex or an edge", value);
        } else if (key instanceof String name) {
            return value instanceof Map<?, ?> map ? map.get(name) : Field.property(value, name, true, run);
        }
        throw Mismatch.of(at, "A subscript of a map or an element needs a text", key);
    }

    @Override
    public List<Expr> operands() {
        return List.of(owner, index);
    }

    @Override
    public String toString() {
        return owner + "[" + index + "]";
    }
}
