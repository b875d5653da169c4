package dev.pergola.soak.journey.code;

import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.blocks.Blocks;
import dev.pergola.soak.journey.blocks.Blueprint;
import dev.pergola.soak.journey.blocks.Fields;
import dev.pergola.soak.journey.blocks.Range;
import dev.pergola.soak.journey.code.Use.Kind;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;

/**
 * A repository in each block, in modules of 500 symbols. A symbol has ten uses. Most lead deeper into its module, and
 * the rest to the public symbols of another module or of a library, or back, which closes cycles. One symbol in eight
 * refers to the hub. The first repository is also the workspace, which says what revision is published.
 */
record Codebase(Blocks blocks) implements Blueprint<Use> {
    static final Range REVISIONS = new Range(1, 9);
    static final Range FILES = new Range(10, 800);
    static final Range SYMBOLS = new Range(810, 8_000);
    static final Range TESTS = new Range(8_810, 1_190);
    /** The first of them is a type. */
    static final int SYMBOLS_PER_FILE = 10;

    static final int USES = 10;
    /** The first of so many symbols is a partial type, which the next file declares too. */
    static final int SYMBOLS_PER_PARTIAL = 100;

    private static final int MODULE = 500;
    private static final int PUBLIC = 20;
    private static final int USERS_OF_HUB = 1_011;
    private static final int USES_PER_TEST = 5;
    /** A block's edges declare each vertex, and then come the uses, partial types, tests and imports. */
    private static final int FIRST_USE = Blocks.VERTICES;

    private static final int FIRST_PARTIAL = FIRST_USE + USES * SYMBOLS.size();
    private static final int FIRST_TEST = FIRST_PARTIAL + SYMBOLS.size() / SYMBOLS_PER_PARTIAL;
    private static final int FIRST_IMPORT = FIRST_TEST + USES_PER_TEST * TESTS.size();

    /** The symbol that all repositories but the first refer to. The first has its own. */
    static int hub(int block) {
        return Math.min(block, 1) * Blocks.VERTICES + SYMBOLS.first() + SYMBOLS.size() - 1;
    }

    static int declarationOf(int symbol) {
        return symbol / Blocks.VERTICES * Blocks.EDGES + symbol % Blocks.VERTICES;
    }

    static int useOf(int symbol, int use) {
        return symbol / Blocks.VERTICES * Blocks.EDGES + FIRST_USE + USES * SYMBOLS.placeOf(symbol) + use;
    }

    @Override
    public List<String> vertexColumns() {
        return List.of("revision:long", "path", "generated:boolean", "key", "words");
    }

    @Override
    public List<String> edgeColumns() {
        return List.of("id:long", "line:long", "since:long");
    }

    @Override
    public String labels(int vertex) {
        if (vertex % Blocks.VERTICES == 0) {
            return vertex == 0 ? "Workspace;Repository" : "Repository";
        }
        return REVISIONS.has(vertex) ? "Revision" : FILES.has(vertex) ? "File" : TESTS.has(vertex) ? "Test" : "Symbol";
    }

    @Override
    public Map<String, Object> vertex(int id) {
        if (SYMBOLS.has(id)) {
            return Fields.of("id", id, "key", Names.key(id), "words", String.join(" ", Names.words(id)));
        } else if (FILES.has(id)) {
            return Fields.of("id", id, "path", Names.path(id), "generated", id % 20 == 0);
        } else if (TESTS.has(id)) {
            return Fields.of("id", id, "key", Names.key(id));
        }
        // The revisions that are listed lead up to the one that was imported, which is 0.
        return Fields.of("id", id, "revision", REVISIONS.has(id) ? REVISIONS.placeOf(id) + 1 - REVISIONS.size() : 0);
    }

    @Override
    public Use edge(int id) {
        return edge(id, 0);
    }

    /** The edge in the place of one of the first, as a revision writes it. */
    Use edge(int firstId, int revision) {
        long id = (long) revision * blocks.edges() + firstId;
        RandomGenerator random = Draws.of("use", id);
        int first = firstId / Blocks.EDGES * Blocks.VERTICES;
        int place = firstId % Blocks.EDGES;
        int line = random.nextInt(1, 2_000);
        if (place > 0 && place < FIRST_USE) {
            return new Use(id, first + declarer(place), Kind.DECLARES, first + place, line, revision);
        } else if (place >= FIRST_USE && place < FIRST_PARTIAL) {
            int symbol = first + SYMBOLS.first() + (place - FIRST_USE) / USES;
            int use = (place - FIRST_USE) % USES;
            boolean ofHub = use == USES - 1 && Draws.scatter(SYMBOLS.placeOf(symbol), SYMBOLS.size()) < USERS_OF_HUB;
            int used = ofHub ? hub(first / Blocks.VERTICES) : usedBy(symbol, random);
            if (use == 3 && SYMBOLS.placeOf(symbol) % SYMBOLS_PER_FILE == 0) {
                int type = used - SYMBOLS.placeOf(used) % SYMBOLS_PER_FILE;
                return new Use(id, symbol, Kind.INHERITS, type, line, revision);
            }
            return new Use(id, symbol, use <= 3 ? Kind.CALLS : Kind.REFERENCES, used, line, revision);
        } else if (place >= FIRST_PARTIAL && place < FIRST_TEST) {
            int type = SYMBOLS.first() + SYMBOLS_PER_PARTIAL * (place - FIRST_PARTIAL);
            return new Use(id, first + declarer(type) + 1, Kind.DECLARES, first + type, line, revision);
        } else if (place >= FIRST_TEST && place < FIRST_IMPORT) {
            int test = (place - FIRST_TEST) / USES_PER_TEST;
            int subject = first + SYMBOLS.first() + test * SYMBOLS.size() / TESTS.size();
            int tested = random.nextBoolean() ? subject : usedBy(subject, random);
            return new Use(id, first + TESTS.first() + test, Kind.TESTS, tested, line, revision);
        }
        int imported = FILES.popular(blocks.destination(first / Blocks.VERTICES, 10, random), random);
        return new Use(id, FILES.any(first, random), Kind.IMPORTS, imported, line, revision);
    }

    private static int declarer(int place) {
        if (REVISIONS.has(place)) {
            return 0;
        } else if (FILES.has(place)) {
            return REVISIONS.first() + place % REVISIONS.size();
        }
        return FILES.first() + (TESTS.has(place) ? place % FILES.size() : SYMBOLS.placeOf(place) / SYMBOLS_PER_FILE);
    }

    private int usedBy(int symbol, RandomGenerator random) {
        int place = SYMBOLS.placeOf(symbol);
        int inModule = place % MODULE;
        int share = random.nextInt(100);
        int deeper = 1 + Draws.rank(random, MODULE / 2);
        if (share < 2) {
            return symbol - Draws.rank(random, inModule + 1);
        } else if (share < 88 && inModule + deeper < MODULE) {
            return symbol + deeper;
        }
        int modules = SYMBOLS.size() / MODULE;
        int next = place / MODULE + 1;
        if (share < 97 && next < modules) {
            return symbol - place + MODULE * random.nextInt(next, modules) + Draws.rank(random, PUBLIC);
        }
        int library = symbol < Blocks.VERTICES ? 0 : 1 + Draws.rank(random, blocks.count() - 1);
        return library * Blocks.VERTICES
                + SYMBOLS.first()
                + MODULE * random.nextInt(modules)
                + Draws.rank(random, PUBLIC);
    }
}
