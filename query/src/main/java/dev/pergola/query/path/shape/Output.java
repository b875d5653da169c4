package dev.pergola.query.path.shape;

import dev.pergola.query.expr.Slot;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.PathRef;
import dev.pergola.storage.value.VertexRef;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A variable of a shape. It is named by the edge patterns from {@code first} to before {@code until}, counted from the
 * left, and is a list if they are repeated.
 */
public record Output(Slot slot, Kind kind, int first, int until, boolean repeated) {
    public enum Kind {
        /** The vertex before those patterns. */
        VERTEX_BEFORE,
        /** The vertex after them. */
        VERTEX_AFTER,
        EDGE,
        PATH
    }

    /** A match from left to right, with the number of the pattern that each edge matches. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Match(long[] vertices, List<EdgeRef> edges, int[] patterns) {
        /** How many edges match patterns before this one. It must not lie inside a repeated leg. */
        int edgesBefore(int pattern) {
            int count = 0;
            while (count < patterns.length && patterns[count] < pattern) {
                count++;
            }
            return count;
        }
    }

    Object valueIn(Match match) {
        if (!repeated) {
            return valueBetween(match.edgesBefore(first), match.edgesBefore(until), match);
        }
        List<Object> values = new ArrayList<>();
        for (int i = 0; i < match.patterns.length; i++) {
            if (match.patterns[i] == first) {
                values.add(valueBetween(i, i + until - first, match));
            }
        }
        return Collections.unmodifiableList(values);
    }

    private Object valueBetween(int from, int to, Match match) {
        return switch (kind) {
            case VERTEX_BEFORE -> new VertexRef(match.vertices[from]);
            case VERTEX_AFTER -> new VertexRef(match.vertices[to]);
            case EDGE -> match.edges.get(from);
            case PATH -> new PathRef(match.vertices[from], List.copyOf(match.edges.subList(from, to)));
        };
    }
}
