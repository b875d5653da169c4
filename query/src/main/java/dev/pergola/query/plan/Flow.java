package dev.pergola.query.plan;

/**
 * What is known about the rows at some point of a plan.
 *
 * @param rows how many are expected
 * @param single whether there is sure to be no more than one
 * @param leader the index of the slot of the vertex that the plan started from, and whose order the rows keep; or -1
 * @param distinct whether no two rows share that vertex
 */
record Flow(double rows, boolean single, int leader, boolean distinct) {
    /** Keeps estimates finite. */
    static final double MAX_ROWS = 1e30;

    static final Flow ONE_ROW = new Flow(1, true, -1, false);

    Flow {
        rows = Math.max(Double.MIN_NORMAL, Math.min(MAX_ROWS, rows));
    }

    static Flow of(double rows) {
        return new Flow(rows, false, -1, false);
    }

    /** The rows after a step that gives at most one for each, or any number. */
    Flow then(double newRows, boolean atMostOne) {
        return new Flow(newRows, single && atMostOne, leader, distinct && atMostOne);
    }

    /** The rows after a scan or a seek. */
    Flow thenStart(int vertex, double newRows, boolean atMostOne) {
        return single ? new Flow(newRows, atMostOne, vertex, true) : then(newRows, atMostOne);
    }
}
