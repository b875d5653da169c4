package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Ints;
import dev.pergola.query.algorithm.vector.Longs;
import dev.pergola.query.algorithm.vector.Space;
import java.util.function.IntToLongFunction;

/** One algorithm on one collected graph. Between iterations, its values are all its state. */
abstract class Algorithm {
    final Projection graph;
    final Space space;
    final int count;
    final Longs values;
    private final VertexValues.Meaning meaning;

    Algorithm(Projection graph, Access ofValues, VertexValues.Meaning meaning) {
        this.graph = graph;
        this.space = graph.space();
        this.count = graph.vertexCount();
        this.values = graph.perVertex(ofValues);
        this.meaning = meaning;
    }

    /** Takes the next iteration, or does all the work if there are none, and says whether the values are final. */
    abstract boolean iterate(int done);

    VertexValues.Meaning meaning() {
        return meaning;
    }

    final void setEach(IntToLongFunction value) {
        graph.eachChunk((from, until) -> {
            for (int vertex = from; vertex < until; vertex++) {
                values.set(vertex, value.applyAsLong(vertex));
            }
            return 0;
        });
    }

    /**
     * Turns values that number groups, from 0 up to the number of vertices, into the least rank in each group.
     *
     * @param scratch any vector with an element for each vertex
     */
    final void nameGroups(Ints scratch) {
        for (int rank = count - 1; rank >= 0; rank--) {
            scratch.set(values.get(graph.vertexAt(rank)), rank);
        }
        setEach(vertex -> scratch.get(values.get(vertex)));
    }
}
