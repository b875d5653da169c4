package dev.pergola.read;

import dev.pergola.query.path.Heading;
import dev.pergola.query.syntax.PathPattern;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.model.ElementKind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A read without its values. Reads of equal shape share their plans.
 *
 * @param test the condition on the element that is found, or on the last vertex of a walk
 */
public record Shape(Pattern pattern, Where.Test test, boolean limited, Yield yields) {
    public sealed interface Pattern {}

    public record ById(ElementKind kind) implements Pattern {}

    /** Without a label, every element of the kind. */
    public record Labelled(ElementKind kind, @Nullable String label) implements Pattern {}

    /** From a given vertex and, if {@code toEnd}, to another. Without a repeat, it is one edge. */
    public record Walk(
            Heading heading,
            List<String> labels,
            Where.Test edge,
            Where.Test end,
            @Nullable Repeat repeat,
            boolean toEnd)
            implements Pattern {}

    public record Repeat(PathPattern.Selector selector, PathMode mode, int min, int max) {}

    /** What each result is. */
    public enum Yield {
        VERTEX,
        EDGE,
        NEIGHBOUR,
        VISIT,
        PATH,
        ID,
        COUNT
    }

    /** The query that it stands for. Throws {@code invalid_argument} if it makes no sense. */
    public Statement statement() {
        return new ShapeSyntax(this).statement();
    }
}
