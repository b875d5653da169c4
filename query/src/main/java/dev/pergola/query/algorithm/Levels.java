package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.EdgeList;
import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Access;

/** The levels of a {@link Reach}. */
final class Levels extends Algorithm {
    private final EdgeList edges;
    private final int source;

    Levels(Projection graph, EdgeList edges, int source) {
        super(graph, Access.SEQUENTIAL, VertexValues.Meaning.INTEGERS);
        this.edges = edges;
        this.source = source;
    }

    @Override
    boolean iterate(int done) {
        try (Reach reach = new Reach(graph, edges, source)) {
            setEach(reach::level);
        }
        return true;
    }
}
