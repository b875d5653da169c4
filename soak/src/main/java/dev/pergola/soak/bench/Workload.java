package dev.pergola.soak.bench;

import dev.pergola.soak.data.CompanyTables;
import dev.pergola.soak.data.Dataset;
import dev.pergola.soak.data.ForumGraph;
import dev.pergola.soak.data.GridGraph;
import dev.pergola.soak.data.PeopleGraph;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A row of a table: what is called, how often, and the share of the best peer's median that Pergola may take. */
enum Workload {
    LOOKUP("vertex by key", Statement.LOOKUP, 50_000, 20_000, 0.33),
    LOOKUP_PAUSED("vertex by key, with pauses", Statement.LOOKUP, 50_000, 1000, 0.33),
    WHOLE_VERTEX("vertex by key, all properties", Statement.WHOLE_VERTEX, 50_000, 20_000, 0.33),
    ONE_HOP("one hop, filtered, limit 100", Statement.ONE_HOP, 50_000, 20_000, 0.33),
    ONE_HOP_PAUSED("one hop, with pauses", Statement.ONE_HOP, 50_000, 1000, 0.33),
    THREE_HOPS("distinct vertices within 3 hops", Statement.THREE_HOPS, 1000, 300, 0.25),
    SHORTEST_PATH("shortest path, up to 6 hops", Statement.SHORTEST_PATH, 10_000, 200, 0.25),
    ALL_SHORTEST("all shortest paths, up to 6 hops", Statement.ALL_SHORTEST, 5000, 40, 0.5),
    SCAN("scan, and return 4% of the vertices whole", Statement.SCAN, 2, 3, 0.5),
    SUM("sum over all edges, filtered by target", Statement.SUM, 2, 3, 0.5),
    COMMIT_1("durable commit of 1 edge", Statement.ADD_EDGE, 20_000, 2000, 0.33),
    COMMIT_100("durable commit of 100 edges", Statement.ADD_EDGES, 1000, 300, 0.5),
    IMPORT("import from CSV", null, 0, 1, 0.33),
    OPEN("open, and read a vertex", null, 0, 1, 0.33),

    LSQB_1(1, Statement.LSQB_1),
    LSQB_2(2, Statement.LSQB_2),
    LSQB_3(3, Statement.LSQB_3),
    LSQB_4(4, Statement.LSQB_4),
    LSQB_5(5, Statement.LSQB_5),
    LSQB_6(6, Statement.LSQB_6),
    LSQB_7(7, Statement.LSQB_7),
    LSQB_8(8, Statement.LSQB_8),
    LSQB_9(9, Statement.LSQB_9),

    DIJKSTRA("Dijkstra", Statement.DIJKSTRA, 5, 9, 0.5),
    A_STAR("A*", Statement.A_STAR, 5, 9, 0.5),
    BIDIRECTIONAL("bidirectional Dijkstra", Statement.BIDIRECTIONAL, 5, 9, 0.5),
    PGQ_1("PGQ-1: one hop, filtered, limit 100", Statement.PGQ_1, 100_000, 20_000, 0.5),
    PGQ_2("PGQ-2: three hops, join, group", Statement.PGQ_2, 4000, 1000, 0.5),
    PGQ_3("PGQ-3: refusal without an index", Statement.PGQ_3, 10_000, 1000, 1),
    ROW_BY_KEY("row by key", Statement.ROW_BY_KEY, 500_000, 20_000, 1),
    GROUP_BY("scan with GROUP BY", Statement.GROUP_BY, 3, 3, 1),
    PGQ_1_JDBC(PGQ_1),
    PGQ_2_JDBC(PGQ_2),
    ROW_BY_KEY_JDBC(ROW_BY_KEY),
    GROUP_BY_JDBC(GROUP_BY);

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

    Workload(int query, Statement statement) {
        this("LSQB query " + query, statement, 1, 1, 0.5);
    }

    Workload(Workload embedded) {
        this(
                embedded.title.split(":", -1)[0] + ", through JDBC",
                embedded.statement,
                embedded.warmUpCalls,
                embedded.callsPerRound,
                embedded.target);
    }

    boolean isOnTables() {
        return compareTo(PGQ_1) >= 0;
    }

    boolean usesJdbc() {
        return compareTo(PGQ_1_JDBC) >= 0;
    }

    /** Limits on its p95 and p99 that hold whatever the peers take, or none. */
    List<Long> limitsInMillis() {
        return statement == Statement.PGQ_2
                ? List.of(25L, 75L)
                : statement == Statement.PGQ_1 || statement == Statement.PGQ_3 ? List.of(3L, 9L) : List.of();
    }

    boolean isOn(Dataset dataset) {
        if (isOnTables()) {
            return dataset instanceof CompanyTables;
        }
        return isSubgraphCount()
                ? dataset instanceof ForumGraph
                : isRoute() ? dataset instanceof GridGraph : dataset instanceof PeopleGraph;
    }

    boolean isSubgraphCount() {
        return compareTo(LSQB_1) >= 0 && compareTo(LSQB_9) <= 0;
    }

    /** Whether one call reads much of the data. */
    boolean isWholeGraph() {
        return isSubgraphCount() || this == SUM || this == SCAN || statement == Statement.GROUP_BY;
    }

    boolean isRoute() {
        return this == DIJKSTRA || this == A_STAR || this == BIDIRECTIONAL;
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
