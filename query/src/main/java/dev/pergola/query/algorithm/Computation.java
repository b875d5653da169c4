package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.vector.Longs;

/** One run of an algorithm, an iteration at a time. Serves one thread. */
public final class Computation {
    private final Projection graph;
    private final Algorithm algorithm;
    private final int limit;
    private int iterations;
    private boolean converged;

    public Computation(AlgorithmCall call, Projection graph) {
        this.graph = graph;
        this.algorithm = call.open(graph);
        this.limit = call.iterations();
    }

    /** Goes on from the values that another run had after so many iterations. */
    public void restore(Longs values, int done) {
        algorithm.values.copyFrom(values);
        iterations = done;
    }

    public void iterate() {
        converged = algorithm.iterate(iterations++);
    }

    public boolean isFinished() {
        return converged || iterations == limit;
    }

    public boolean converged() {
        return converged;
    }

    public int iterations() {
        return iterations;
    }

    public VertexValues values() {
        return new VertexValues(graph, algorithm.values, algorithm.meaning());
    }
}
