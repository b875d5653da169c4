package dev.pergola.soak.data;

import java.util.List;

/**
 * One file of {@code Person {id, active, country}}, with those as its first columns, and edges among them that have a
 * {@code weight} from 1 to 100. People are numbered from 0 in the file's order.
 */
public sealed interface PeopleGraph extends Dataset permits SocialGraph, WideGraph {
    /** The choice of {@code --shape}. */
    enum Shape {
        SOCIAL,
        WIDE;

        /** Throws {@link IllegalArgumentException} for a size that cannot be generated. */
        public PeopleGraph of(int vertices, long edges, long seed) {
            return this == SOCIAL ? new SocialGraph(vertices, edges, seed) : new WideGraph(vertices, edges, seed);
        }

        @Override
        public String toString() {
            return this == SOCIAL ? "social" : "wide";
        }
    }

    long edges();

    /** The property that holds a person's number. */
    String numberProperty();

    /** A file with a header, and then the source's number, the target's number and the weight of every edge. */
    String numberedEdges();

    /** The first is {@code KNOWS}. */
    default List<String> edgeLabels() {
        return edgeFiles().stream().map(Edges::label).toList();
    }
}
