package dev.pergola.soak.data;

import picocli.CommandLine.Option;

/** The options of every command that runs on a {@link PeopleGraph}. */
public final class PeopleOptions {
    @Option(
            names = "--shape",
            description = "social: power-law degrees and integer keys."
                    + " wide: uniform degrees, text keys, many labels and many properties.")
    private PeopleGraph.Shape shape = PeopleGraph.Shape.SOCIAL;

    @Option(names = "--vertices", description = "The number of people.")
    private int vertices = 1_000_000;

    @Option(names = "--edges", description = "The number of edges.")
    private long edges = 10_000_000;

    public PeopleGraph graph(long seed) {
        return sized(vertices, edges, seed);
    }

    /** A graph of the chosen shape and another size. */
    public PeopleGraph sized(int otherVertices, long otherEdges, long seed) {
        return shape.of(otherVertices, otherEdges, seed);
    }
}
