package dev.pergola.read;

import dev.pergola.query.path.Heading;
import java.util.List;

/**
 * The edges that a read may follow from a vertex. Immutable.
 *
 * @param labels none for every label
 * @param edge the condition on each edge
 * @param end the condition on the vertex that each edge leads to
 */
public record Edges(Heading heading, List<String> labels, Where edge, Where end) {
    /** Those that leave the vertex, and have one of the labels if any is given. */
    public static Edges out(String... labels) {
        return new Edges(Heading.OUT, List.of(labels), Where.ANY, Where.ANY);
    }

    /** Those that arrive at the vertex. */
    public static Edges in(String... labels) {
        return new Edges(Heading.IN, List.of(labels), Where.ANY, Where.ANY);
    }

    /** Those of either direction. A self-loop is met once. */
    public static Edges both(String... labels) {
        return new Edges(Heading.EITHER, List.of(labels), Where.ANY, Where.ANY);
    }

    /** Only those that also meet the condition. */
    public Edges where(Where condition) {
        return new Edges(heading, labels, edge.and(condition), end);
    }

    /** Only those that lead to a vertex with the label. */
    public Edges to(String vertexLabel) {
        return to(Where.hasLabel(vertexLabel));
    }

    /** Only those that lead to a vertex which meets the condition. A traversal does not pass through other vertices. */
    public Edges to(Where condition) {
        return new Edges(heading, labels, edge, end.and(condition));
    }
}
