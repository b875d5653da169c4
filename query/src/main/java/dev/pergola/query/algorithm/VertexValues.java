package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Longs;
import dev.pergola.storage.value.ValueKind;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import org.jspecify.annotations.Nullable;

/** What an algorithm has found for each vertex. */
public record VertexValues(Projection graph, Longs bits, Meaning meaning) {
    /** The bits of a vertex that was not reached. */
    static final long ABSENT = -1;

    /** What the bits stand for. */
    public enum Meaning {
        INTEGERS,
        FLOATS,
        /** Each is the rank of the vertex whose name is the value. */
        NAMES
    }

    public ValueKind kind() {
        if (meaning == Meaning.FLOATS) {
            return ValueKind.FLOAT;
        }
        return meaning == Meaning.NAMES && graph.hasTextNames() ? ValueKind.TEXT : ValueKind.INTEGER;
    }

    public boolean has(int vertex) {
        return bits.get(vertex) != ABSENT;
    }

    /** Null for a vertex that has no value. */
    public @Nullable Object get(int vertex) {
        long value = bits.get(vertex);
        if (value == ABSENT) {
            return null;
        }
        return meaning == Meaning.NAMES ? graph.nameOf(graph.vertexAt((int) value)) : ValueVector.box(layout(), value);
    }

    /** For a vertex that has a value. */
    public void appendTo(ValueVector into, int vertex) {
        if (meaning != Meaning.NAMES) {
            into.appendBits(layout(), bits.get(vertex));
        } else if (graph.ranksByElementId()) {
            into.appendBits(layout(), graph.vertices().id((int) bits.get(vertex)));
        } else {
            into.append(get(vertex));
        }
    }

    private Layout layout() {
        return meaning == Meaning.FLOATS ? Layout.FLOATS : Layout.INTEGERS;
    }
}
