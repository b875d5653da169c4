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
 * left. Within a repeated leg it is a list, with an item for each repetition.
 */
public record Output(Slot slot, Kind kind, int first, int until, Within within) {
    public enum Kind {
        /** The vertex before those patterns. */
        VERTEX,
        EDGE,
        PATH
    }

    /** The edge patterns of the innermost repeated leg around a variable; or, at depth 0, of the whole shape. */
    public record Within(int depth, int first, int until) {
        boolean covers(int pattern) {
            return pattern >= first && pattern < until;
        }
    }

    /** A match from left to right, with the number of the pattern that each edge matches and the gap before it. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or changed.
    record Match(long[] vertices, List<EdgeRef> edges, int[] patterns, int[] gaps) {
        /** The first edge of a stretch that matches this pattern or a later one; or else the end of the stretch. */
        int firstOf(int pattern, int from, int to) {
            int edge = from;
            while (edge < to && patterns[edge] < pattern) {
                edge++;
            }
            return edge;
        }
    }

    Object valueIn(Match match) {
        int length = match.patterns.length;
        if (within.depth == 0) {
            return valueIn(match, 0, length);
        }
        List<Object> values = new ArrayList<>();
        for (int from = 0, to = 1; from < length; from = to++) {
            if (within.covers(match.patterns[from])) {
                while (to < length
                        && within.covers(match.patterns[to])
                        && !Gap.endsRepetition(match.gaps[to], within.depth)) {
                    to++;
                }
                values.add(valueIn(match, from, to));
            }
        }
        return Collections.unmodifiableList(values);
    }

    /** The value in one repetition. */
    private Object valueIn(Match match, int from, int to) {
        int start = match.firstOf(first, from, to);
        return switch (kind) {
            case VERTEX -> new VertexRef(match.vertices[start]);
            case EDGE -> match.edges.get(start);
            case PATH ->
                new PathRef(
                        match.vertices[start],
                        List.copyOf(match.edges.subList(start, match.firstOf(until, start, to))));
        };
    }
}
