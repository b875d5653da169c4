package dev.pergola.query.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Vertex patterns with a link between each two: link i joins vertices i and i + 1. Where the text leaves a vertex out,
 * the parser puts in an anonymous one.
 */
public record Chain(List<VertexPattern> vertices, List<Link> links) {
    public record VertexPattern(
            @Nullable Name variable,
            @Nullable LabelExpression labels,
            List<Expression.Entry> properties,
            @Nullable Expression where,
            Position at) {}

    public sealed interface Link {
        @Nullable
        Quantifier quantifier();

        Position at();
    }

    public record EdgePattern(
            Arrow arrow,
            @Nullable Name variable,
            @Nullable LabelExpression labels,
            List<Expression.Entry> properties,
            @Nullable Expression where,
            @Nullable Expression cost,
            @Nullable Quantifier quantifier,
            Position at)
            implements Link {
        /** The same without its quantifier. */
        public EdgePattern once() {
            return new EdgePattern(arrow, variable, labels, properties, where, cost, null, at);
        }
    }

    /** A path in parentheses. Its first vertex is the vertex before the link, and its last the one after. */
    public record Subpath(
            @Nullable Name variable,
            PathPattern.Mode mode,
            Chain chain,
            @Nullable Expression where,
            @Nullable Expression cost,
            @Nullable Expression estimate,
            @Nullable Quantifier quantifier,
            Position at)
            implements Link {}

    public enum Arrow {
        /** {@code -[]->}. */
        RIGHT,
        /** {@code <-[]-}. */
        LEFT,
        /** {@code -[]-} or {@code <-[]->}. */
        EITHER
    }

    /** Both bounds are included, and {@code 0 <= min <= max}. */
    public record Quantifier(int min, int max, Position at) {
        public static final int UNBOUNDED = Integer.MAX_VALUE;

        public boolean bounded() {
            return max != UNBOUNDED;
        }
    }
}
