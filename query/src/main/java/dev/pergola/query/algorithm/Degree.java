package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.Adjacency;
import dev.pergola.query.algorithm.input.EdgeList;
import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Access;

/** The number of each vertex's edges, in O(V). */
final class Degree extends Algorithm {
    private final Adjacency edges;

    Degree(Projection graph, EdgeList list) {
        super(graph, Access.SEQUENTIAL, VertexValues.Meaning.INTEGERS);
        this.edges = graph.edges(list);
    }

    @Override
    boolean iterate(int done) {
        setEach(edges::degree);
        return true;
    }
}
