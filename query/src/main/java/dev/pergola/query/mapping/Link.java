package dev.pergola.query.mapping;

import dev.pergola.storage.access.GraphReader;

/** An edge table, as it is followed from one of its ends to the other. */
record Link(Elements edges, End near, End far) {
    int label() {
        return edges.labels.getInt(0);
    }

    boolean fits(int edgeLabel) {
        return edgeLabel == GraphReader.ANY_LABEL || edgeLabel == label();
    }

    /** Whether every row is an edge. */
    boolean complete() {
        return near.certain && far.certain;
    }
}
