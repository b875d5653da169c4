package dev.pergola.query.procedure;

import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that {@code CALL} runs for each row. It only reads. */
public record Procedure(String name, String description, List<Input> inputs, List<Output> outputs, Body body) {
    /**
     * An argument. An integer given for a float is converted. One without a kind is checked by the body.
     *
     * @param otherwise the value of one that is left out or NULL; without it, NULL is an error for a required one
     */
    public record Input(
            String name,
            @Nullable ValueKind kind,
            boolean required,
            @Nullable Object otherwise) {
        public static Input required(String name, ValueKind kind) {
            return new Input(name, kind, true, null);
        }

        public static Input optional(String name, ValueKind kind, @Nullable Object otherwise) {
            return new Input(name, kind, false, otherwise);
        }
    }

    /** A column. Its values have the kind, if there is one, and a vertex is never NULL. */
    public record Output(String name, @Nullable ValueKind kind) {}

    public interface Body {
        /** Is given a checked value for each input. Long work belongs in the cursor, which can yield. */
        Cursor open(@Nullable Object[] arguments, Execution run, Position at);
    }

    /** The rows of one call. It charges its work and memory to the run, and releases the memory at its end. */
    public interface Cursor {
        /** Does a bounded amount of work, appends from none to {@code limit} rows, and says whether more may follow. */
        boolean appendNext(ValueVector[] columns, int limit);

        /** A cursor over rows that are at hand. */
        static Cursor over(List<? extends List<?>> rows) {
            Iterator<? extends List<?>> remaining = rows.iterator();
            return (columns, limit) -> {
                for (int count = 0; count < limit && remaining.hasNext(); count++) {
                    List<?> row = remaining.next();
                    for (int i = 0; i < columns.length; i++) {
                        columns[i].append(row.get(i));
                    }
                }
                return remaining.hasNext();
            };
        }
    }

    /** Such as {@code labels([kind]) YIELD kind, label, count}. */
    public String signature() {
        return name + "("
                + Expr.join(
                        inputs.stream()
                                .map(input -> input.required() ? input.name() : "[" + input.name() + "]")
                                .toList(),
                        ", ")
                + ") YIELD " + Expr.join(outputs.stream().map(Output::name).toList(), ", ");
    }
}
