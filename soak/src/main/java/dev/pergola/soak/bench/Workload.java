package dev.pergola.soak.bench;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A row of the table: what is called, how often, and the share of the best peer's median that Pergola may take. */
enum Workload {
    LOOKUP("vertex by key", Statement.LOOKUP, 50_000, 20_000, 0.33),
    LOOKUP_PAUSED("vertex by key, with pauses", Statement.LOOKUP, 50_000, 1000, 0.33),
    ONE_HOP("one hop, filtered, limit 100", Statement.ONE_HOP, 50_000, 20_000, 0.33),
    ONE_HOP_PAUSED("one hop, with pauses", Statement.ONE_HOP, 50_000, 1000, 0.33),
    THREE_HOPS("distinct vertices within 3 hops", Statement.THREE_HOPS, 2000, 500, 0.25),
    SHORTEST_PATH("shortest path, up to 6 hops", Statement.SHORTEST_PATH, 10_000, 1000, 0.25),
    SUM("sum over all edges, filtered by target", Statement.SUM, 3, 3, 0.5),
    COMMIT_1("durable commit of 1 edge", Statement.ADD_EDGE, 20_000, 2000, 0.33),
    COMMIT_100("durable commit of 100 edges", Statement.ADD_EDGES, 1000, 300, 0.5),
    IMPORT("import from CSV", null, 0, 1, 0.33),
    OPEN("open, and read a vertex", null, 0, 1, 0.33);

    final String title;
    final @Nullable Statement statement;
    final int warmUpCalls;
    final int callsPerRound;
    final double target;

    Workload(String title, @Nullable Statement statement, int warmUpCalls, int callsPerRound, double target) {
        this.title = title;
        this.statement = statement;
        this.warmUpCalls = warmUpCalls;
        this.callsPerRound = callsPerRound;
        this.target = target;
    }

    boolean reads() {
        return statement != null && !statement.writes();
    }

    boolean writes() {
        return statement != null && statement.writes();
    }

    boolean pauses() {
        return this == LOOKUP_PAUSED || this == ONE_HOP_PAUSED;
    }

    /** As it is typed after {@code --rows}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
