package dev.pergola.query.algorithm.staged;

/** What a run does next. Jobs store these names. */
public enum Stage {
    VERTICES,
    NAMES,
    EDGES,
    COMPUTING,
    COMPUTED;

    public boolean readsTheGraph() {
        return compareTo(COMPUTING) < 0;
    }
}
