package dev.pergola.soak.algorithms;

/** A row of the table. */
enum TimedCall {
    PAGERANK("PageRank, 10 iterations", "pagerank(iterations => 10, tolerance => 0, ", 0.5),
    WEAK_COMPONENTS("weak components", "weak_components(", 0.5),
    BFS("breadth-first levels", "bfs(source => s, ", 0.5),
    DISTANCES("weighted distances", "distances(source => s, weight => 'weight', ", 0.5),
    STRONG_COMPONENTS("strong components", "strong_components(", 1),
    LOCAL_CLUSTERING("local clustering", "local_clustering(direction => 'both', ", 1),
    LABEL_PROPAGATION("label propagation, per iteration", "label_propagation(iterations => 10, ", 1);

    final String title;
    final double target;
    private final String start;

    TimedCall(String title, String start, double target) {
        this.title = title;
        this.start = start;
        this.target = target;
    }

    /** NetworKit's label propagation is not deterministic, so there is nothing to agree with. */
    boolean isPerIteration() {
        return this == LABEL_PROPAGATION;
    }

    String timed() {
        return call("NULL") + "RETURN max(iterations), count(vertex), sum(value)";
    }

    /** Weighs each value by its vertex's number. */
    String checksum(String number) {
        return call("'" + number + "'") + "RETURN sum(value * (vertex." + number + " % 97 + 1))";
    }

    private String call(String idProperty) {
        return "MATCH (s:Person {id: $source}) CALL " + start + "id_property => " + idProperty
                + ") YIELD vertex, value, iterations ";
    }
}
