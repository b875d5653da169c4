package dev.pergola.soak.bench;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** What an engine is asked. Each contender says it in its own language. */
public enum Statement {
    /** The country and activity of person {@code $a}. */
    LOOKUP,
    /** The IDs of up to {@link #LIMIT} active people in DE whom {@code $a} knows. */
    ONE_HOP,
    /** The same without a limit. It is never timed, and checks the answers that the limit cut. */
    ONE_HOP_WHOLE,
    /** How many others are within three hops of {@code $a}. */
    THREE_HOPS,
    /** The length of a shortest path of up to six hops from {@code $a} to {@code $b}, if there is one. */
    SHORTEST_PATH,
    /** The sum of the weights of all edges that lead to an active person. */
    SUM,
    /** Adds an edge from {@code $a} to {@code $b} with {@code $weight}. */
    ADD_EDGE,
    /** Adds an edge for each map of {@code a}, {@code b} and {@code weight} in {@code $edges}. */
    ADD_EDGES;

    public static final int LIMIT = 100;

    private static final int EDGES_IN_A_BATCH = 100;

    public boolean writes() {
        return this == ADD_EDGE || this == ADD_EDGES;
    }

    /** Warm-up starts from even IDs and timed calls from odd ones, so that the two never ask the same. */
    Map<String, Object> draw(SplittableRandom random, int vertices, boolean timed) {
        long a = 2L * random.nextInt(vertices / 2) + (timed ? 1 : 0);
        long b = (a + random.nextInt(1, vertices)) % vertices;
        return switch (this) {
            case LOOKUP, ONE_HOP, ONE_HOP_WHOLE, THREE_HOPS -> Map.of("a", a);
            case SHORTEST_PATH -> Map.of("a", a, "b", b);
            case SUM -> Map.of();
            case ADD_EDGE -> Map.of("a", a, "b", b, "weight", random.nextLong(1, 101));
            case ADD_EDGES -> {
                List<Map<String, Object>> edges = Stream.generate(() -> ADD_EDGE.draw(random, vertices, timed))
                        .limit(EDGES_IN_A_BATCH)
                        .toList();
                yield Map.of("edges", edges);
            }
        };
    }
}
