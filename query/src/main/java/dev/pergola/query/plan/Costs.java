package dev.pergola.query.plan;

/** What the parts of a plan cost, in units of about five nanoseconds. */
final class Costs {
    static final double ROW = 1;
    static final double SCAN_START = 100;
    static final double SEEK_START = 30;
    static final double SOUGHT_VERTEX = 1.5;

    /** Finding where a vertex's edges lie. */
    static final double OPEN = 8;

    /** What that costs more for one of at least {@link #CACHED_VERTICES} that come in no order. */
    static final double CACHE_MISSES = 20;

    static final double CACHED_VERTICES = 200_000;
    static final double REMEMBERED_ROW = 3;
    static final double EDGE = 1;
    static final double PATH = 3;
    static final double HASHED_ROW = 6;

    /** An edge's properties lie with its source, so each costs a lookup when the edge is followed from its target. */
    static final double INCOMING_PROPERTY = 30;

    /** An edge that is known by its ID is read from disk. */
    static final double EDGE_BY_ID = 1200;

    /** In a mapped graph, what finding a vertex's rows by their index costs more, and each row's other end by its key. */
    static final double KEY_SEEK = 60;

    private Costs() {}
}
