package dev.pergola.soak.journey.evidence;

import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.blocks.Blocks;
import dev.pergola.soak.journey.blocks.Blueprint;
import dev.pergola.soak.journey.blocks.Fields;
import dev.pergola.soak.journey.blocks.Range;
import dev.pergola.soak.journey.evidence.Belief.Kind;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * Aliases name entities or other aliases, entities assert claims, claims rest on claims, chunks and sources, and a chunk
 * rests on its source. Degrees follow a power law, and a fifth of the edges are doubtful or have expired. Each block has
 * a circle of claims that rest only on each other, so that its trails are many and lead to no source.
 */
record Corpus(Blocks blocks) implements Blueprint<Belief> {
    static final Range ENTITIES = new Range(0, 3_999);
    /** The entity that asserts the circle. */
    static final int THEORIST = 3_999;

    static final Range CIRCLE = new Range(4_000, 20);
    static final Range CLAIMS = new Range(4_020, 2_980);
    static final Range SOURCES = new Range(7_000, 500);
    static final Range CHUNKS = new Range(7_500, 1_500);
    static final Range ALIASES = new Range(9_000, 1_000);
    /** Every edge begins before this day, and one that has expired ends before it too. */
    static final int TODAY = (int) LocalDate.of(2025, 1, 1).toEpochDay();

    static final int YEAR = 365;
    /** A block's edges are those of its aliases, its chunks and its circle, and from here on drawn freely. */
    static final int FIRST_DRAWN = ALIASES.size() + CHUNKS.size() + CIRCLE.size() * (CIRCLE.size() + 1);

    private static final int FIRST_WEAK = Blocks.EDGES / 5 * 4;

    static String aliasName(int alias) {
        return "alias " + alias;
    }

    static String document(int vertex) {
        return SOURCES.has(vertex) ? "documents/" + vertex : document(sourceOf(vertex)) + "#" + vertex % 3;
    }

    static Map<String, Object> claim(int id) {
        return Fields.of("id", id, "predicate", "predicate " + Draws.rank(Draws.of("predicate", id), 200));
    }

    /** An edge that is likely, and has not expired. */
    static Belief likely(long id, int source, Kind kind, int target, RandomGenerator random) {
        int fromDay = TODAY - 1 - random.nextInt(10 * YEAR);
        int untilDay = random.nextInt(10) < 7 ? Belief.OPEN : TODAY + 1 + random.nextInt(5 * YEAR);
        return new Belief(id, source, kind, target, random.nextInt(50, 101), fromDay, untilDay, random.nextInt(1_000));
    }

    boolean isDocument(int vertex) {
        return vertex < blocks.vertices() && (SOURCES.has(vertex) || CHUNKS.has(vertex));
    }

    long claims() {
        return (long) blocks.count() * (CIRCLE.size() + CLAIMS.size());
    }

    /** A source or a chunk that something in a block cites. */
    int cited(int block, RandomGenerator random) {
        return (random.nextInt(3) == 0 ? SOURCES : CHUNKS).popular(blocks.destination(block, 30, random), random);
    }

    @Override
    public List<String> vertexColumns() {
        return List.of("name", "predicate", "document");
    }

    @Override
    public List<String> edgeColumns() {
        return List.of("id:long", "confidence:double", "validFrom:datetime", "validTo:datetime", "provenance");
    }

    @Override
    public String labels(int vertex) {
        return "Knowledge;" + kindOf(vertex);
    }

    /** Also those of the claims that the writer adds. */
    @Override
    public Map<String, Object> vertex(int id) {
        return switch (kindOf(id)) {
            case "Claim" -> claim(id);
            case "Entity" -> Fields.of("id", id, "name", "entity " + id);
            case "Alias" -> Fields.of("id", id, "name", aliasName(id));
            default -> Fields.of("id", id, "document", document(id));
        };
    }

    @Override
    public Belief edge(int id) {
        RandomGenerator random = Draws.of("belief", id);
        int place = id % Blocks.EDGES;
        if (place < FIRST_DRAWN) {
            return fixed(id, random);
        }
        Belief edge = drawn(id, random);
        if (place < FIRST_WEAK) {
            return edge;
        }
        boolean doubtful = random.nextBoolean();
        int percent = doubtful ? random.nextInt(1, 50) : edge.percent();
        int untilDay = doubtful ? edge.untilDay() : random.nextInt(edge.fromDay(), TODAY) + 1;
        return new Belief(id, edge.source(), edge.kind(), edge.target(), percent, edge.fromDay(), untilDay, edge.run());
    }

    private String kindOf(int vertex) {
        if (vertex >= blocks.vertices() || CLAIMS.has(vertex) || CIRCLE.has(vertex)) {
            return "Claim";
        } else if (isDocument(vertex)) {
            return SOURCES.has(vertex) ? "Source" : "Chunk";
        }
        return ALIASES.has(vertex) ? "Alias" : "Entity";
    }

    private static int sourceOf(int chunk) {
        int place = chunk % Blocks.VERTICES;
        return chunk - place + SOURCES.first() + (place - CHUNKS.first()) / (CHUNKS.size() / SOURCES.size());
    }

    /** These are certain, and have always held. */
    private static Belief fixed(int id, RandomGenerator random) {
        int block = id / Blocks.EDGES * Blocks.VERTICES;
        int place = id % Blocks.EDGES;
        if (place < ALIASES.size()) {
            int alias = block + ALIASES.first() + place;
            return certain(id, alias, Kind.ALIAS_OF, place % 10 == 9 ? alias - 1 : ENTITIES.popular(block, random));
        } else if (place < ALIASES.size() + CHUNKS.size()) {
            int chunk = block + CHUNKS.first() + place - ALIASES.size();
            return certain(id, chunk, Kind.SUPPORTED_BY, sourceOf(chunk));
        }
        int pair = place - ALIASES.size() - CHUNKS.size();
        int target = block + CIRCLE.first() + pair % CIRCLE.size();
        return pair < CIRCLE.size()
                ? certain(id, block + THEORIST, Kind.ASSERTS, target)
                : certain(id, block + CIRCLE.first() + pair / CIRCLE.size() - 1, Kind.SUPPORTED_BY, target);
    }

    private static Belief certain(int id, int source, Kind kind, int target) {
        return new Belief(id, source, kind, target, 100, TODAY - 10 * YEAR, Belief.OPEN, 0);
    }

    private Belief drawn(int id, RandomGenerator random) {
        int block = id / Blocks.EDGES;
        int first = block * Blocks.VERTICES;
        int share = random.nextInt(100);
        if (share < 35) {
            int claim = CLAIMS.any(blocks.destination(block, 30, random), random);
            return likely(id, ENTITIES.popular(first, random), Kind.ASSERTS, claim, random);
        } else if (share == 35) {
            return likely(id, ENTITIES.popular(first, random), Kind.SUPPORTED_BY, cited(block, random), random);
        }
        int target = random.nextInt(10) < 3
                ? CLAIMS.any(blocks.destination(block, 30, random), random)
                : cited(block, random);
        return likely(
                id, CLAIMS.popular(first, random), share < 48 ? Kind.CONTRADICTS : Kind.SUPPORTED_BY, target, random);
    }
}
