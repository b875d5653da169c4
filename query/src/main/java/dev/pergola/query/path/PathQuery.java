package dev.pergola.query.path;

/** Paths of {@code min} to {@code max} chosen edges. If {@code traced}, their edges are wanted, not just their ends. */
public record PathQuery(EdgeChoice edges, int min, int max, boolean traced) {
    Expansion.Detail detail() {
        return traced ? Expansion.Detail.EDGE : Expansion.Detail.NEIGHBOUR;
    }
}
