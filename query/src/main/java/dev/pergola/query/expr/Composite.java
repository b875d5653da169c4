package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.QueryParser;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import dev.pergola.storage.value.VertexRef;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A list of the operands' values or, with a key for each, a map. */
public record Composite(@Nullable List<String> keys, List<Expr> operands, Position at) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        evaluator.hold((64 + (keys == null ? 8L : 56L) * operands.size()) * rows.size());
        @Nullable Object[][] items = new Object[rows.size()][operands.size()];
        int mark = evaluator.mark();
        for (int i = 0; i < operands.size(); i++) {
            ValueVector values = evaluator.evaluate(operands.get(i), rows);
            for (int row = 0; row < rows.size(); row++) {
                Object item = values.get(row);
                evaluator.hold(Values.weigh(item));
                checkNesting(item, 1, at);
                items[row][i] = item;
            }
            evaluator.rewind(mark);
        }
        for (@Nullable Object[] row : items) {
            into.append(build(row));
        }
        return into;
    }

    /** The list or map of these values, one for each operand. */
    public Object build(@Nullable Object[] items) {
        if (keys == null) {
            return Collections.unmodifiableList(Arrays.asList(items));
        }
        Map<String, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < items.length; i++) {
            map.put(keys.get(i), items[i]);
        }
        return Collections.unmodifiableMap(map);
    }

    /** Throws if the value is nested too deeply to lie within this many lists or maps. */
    public static void checkNesting(@Nullable Object value, int depth, Position at) {
        if (value instanceof String || value instanceof Number || value instanceof VertexRef) {
            // A test for an interface that fails is slow.
            return;
        }
        Object items = value instanceof Map<?, ?> map ? map.values() : value;
        if (items instanceof Collection<?> nested) {
            if (depth == QueryParser.MAX_NESTING) {
                throw at.error(ErrorCode.LIMIT_EXCEEDED, "The value is nested past the limit of " + depth + " levels.");
            }
            nested.forEach(item -> checkNesting(item, depth + 1, at));
        }
    }

    @Override
    public String toString() {
        List<String> names = keys;
        if (names == null) {
            return "[" + Expr.join(operands, ", ") + "]";
        }
        List<String> entries = IntStream.range(0, names.size())
                .mapToObj(i -> names.get(i) + ": " + operands.get(i))
                .toList();
        return "{" + String.join(", ", entries) + "}";
    }
}
