package dev.pergola.query.path;

/**
 * Paths of {@code min} to {@code max} chosen edges.
 *
 * @param traced whether their edges are wanted, not just their ends
 * @param open whether a search for one path to each end leaves out the path back to its source; only with a {@code min}
 *     of 1
 */
public record PathQuery(EdgeChoice edges, int min, int max, boolean traced, boolean open) {
    public PathQuery(EdgeChoice edges, int min, int max, boolean traced) {
        this(edges, min, max, traced, false);
    }

    Expansion.Detail detail() {
        return traced ? Expansion.Detail.EDGE : Expansion.Detail.NEIGHBOUR;
    }
}
