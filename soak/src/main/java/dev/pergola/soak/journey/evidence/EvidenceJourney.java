package dev.pergola.soak.journey.evidence;

import dev.pergola.query.budget.Limit;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.Tier;
import dev.pergola.soak.journey.Updates;
import dev.pergola.soak.journey.blocks.BlockJourney;
import dev.pergola.soak.journey.blocks.Blocks;
import dev.pergola.soak.journey.blocks.Blueprint;
import java.util.List;
import java.util.Map;

/** Chains of evidence, over the edges that hold at a moment with at least a confidence. */
public final class EvidenceJourney extends BlockJourney {
    private static final String HOLDS =
            "%1$s.confidence >= $confidence AND %1$s.validFrom <= %2$s AND (%1$s.validTo IS NULL OR %1$s.validTo > %2$s)";
    private static final String GQL_MOMENT = "CAST($at AS DATETIME)";
    private static final String CYPHER_MOMENT = "datetime($at)";

    private static final String STANCES_TEXT = """
            MATCH (:Knowledge {id: $claim})-[stance:SUPPORTED_BY|CONTRADICTS WHERE %s]->(via)
              -[e:SUPPORTED_BY WHERE %s]->(source:Source|Chunk)
            RETURN stance.id, type(stance), stance.confidence, stance.provenance, via.id,
              e.id, e.confidence, e.validFrom, e.validTo, e.provenance, source.id, source.document LIMIT 500""";

    static final Query CHAINS = new Query(
            "EVD-1",
            """
            MATCH p = TRAIL (:Knowledge {id: $entity})-[e:ASSERTS|SUPPORTED_BY WHERE %s]->{1,4}(source:Source|Chunk)
            RETURN source.id, p LIMIT 100""".formatted(holds("e", GQL_MOMENT)),
            """
            MATCH p = (:Knowledge {id: $entity})-[e:ASSERTS|SUPPORTED_BY WHERE %s]->{1,4}(source:Source|Chunk)
            RETURN source.id, p LIMIT 100""".formatted(holds("e", CYPHER_MOMENT)),
            Map.of(Limit.EXPANDED_EDGES, 100_000L),
            new Query.Limits(128, 100, 300),
            Query.ADJACENCY);

    static final Query STANCES = new Query(
            "EVD-2",
            STANCES_TEXT.formatted(holds("stance", GQL_MOMENT), holds("e", GQL_MOMENT)),
            STANCES_TEXT.formatted(holds("stance", CYPHER_MOMENT), holds("e", CYPHER_MOMENT)),
            Map.of(Limit.EXPANDED_EDGES, 50_000L),
            new Query.Limits(64, 50, 150),
            Query.ADJACENCY);

    /** Of the shortest chains, the one whose weakest edge is strongest, and then the first by its edges' IDs. */
    static final Query BEST_CHAIN = new Query(
            "EVD-3",
            """
            MATCH p = ALL SHORTEST
              (:Alias {name: $alias})-[e:ALIAS_OF|ASSERTS|SUPPORTED_BY WHERE %s]->{1,6}(:Knowledge {id: $source})
            RETURN p ORDER BY min(e.confidence) DESC, collect_list(e.id) LIMIT 1""".formatted(holds("e", GQL_MOMENT)),
            """
            MATCH (a:Alias {name: $alias}), (b:Knowledge {id: $source})
            MATCH p = ALL SHORTEST (a)-[e:ALIAS_OF|ASSERTS|SUPPORTED_BY WHERE %s]->{1,6}(b)
            RETURN p ORDER BY reduce(least = 1.0, x IN relationships(p) |
              CASE WHEN x.confidence < least THEN x.confidence ELSE least END) DESC,
              [x IN relationships(p) | x.id] LIMIT 1""".formatted(holds("e", CYPHER_MOMENT)),
            Map.of(Limit.EXPANDED_EDGES, 250_000L),
            new Query.Limits(192, 250, 750),
            Query.ADJACENCY);

    @Override
    public String name() {
        return "evidence";
    }

    @Override
    public int version() {
        return 2;
    }

    @Override
    public List<String> indexes() {
        return List.of("CREATE UNIQUE INDEX alias_name ON VERTEX Alias (name)");
    }

    @Override
    public List<String> cypherIndexes() {
        return List.of(
                "CREATE CONSTRAINT FOR (k:Knowledge) REQUIRE k.id IS UNIQUE",
                "CREATE CONSTRAINT FOR (a:Alias) REQUIRE a.name IS UNIQUE");
    }

    @Override
    public List<Query> queries() {
        return List.of(CHAINS, STANCES, BEST_CHAIN);
    }

    @Override
    public Updates updates(Tier tier) {
        return new CorpusUpdates(new Corpus(Blocks.of(tier)));
    }

    @Override
    public Oracle oracle(Tier tier) {
        return new CorpusOracle(new Corpus(Blocks.of(tier)));
    }

    @Override
    protected Blueprint<?> blueprint(Tier tier) {
        return new Corpus(Blocks.of(tier));
    }

    private static String holds(String edge, String moment) {
        return HOLDS.formatted(edge, moment);
    }
}
