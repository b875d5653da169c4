package dev.pergola.soak.journey.code;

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

/**
 * Questions about code. Each reads the published revision from the workspace, in its own snapshot, and follows only the
 * edges of that revision. So it sees nothing of the next until all of that is written.
 */
public final class CodeJourney extends BlockJourney {
    private static final String DEFINITION_TEXT = """
            MATCH (w:Workspace {id: 0}), (s:Symbol {key: $key})<-[d:DECLARES WHERE %s]-(file)
            OPTIONAL MATCH (s)<-[r:REFERENCES WHERE %s]-(referrer)
            RETURN r.id, referrer.key, r.line, file.path, file.generated, d.line LIMIT 1000""".formatted(published("d"), published("r"));

    static final Query DEFINITION = new Query(
            "CPL-1", DEFINITION_TEXT, DEFINITION_TEXT, Map.of(), new Query.Limits(32, 15, 40), Query.ADJACENCY);

    static final Query CALLS = new Query(
            "CPL-2",
            """
            MATCH (w:Workspace {id: 0}), (:Symbol {key: $key})-[r:CALLS WHERE %1$s]->{1,3}(other)
            RETURN DISTINCT other.key AS symbol, 'callee' AS role
            UNION ALL
            MATCH (w:Workspace {id: 0}), (:Symbol {key: $key})<-[r:CALLS WHERE %1$s]-{1,3}(other)
            RETURN DISTINCT other.key AS symbol, 'caller' AS role
            NEXT RETURN symbol, role LIMIT 1000""".formatted(published("r")),
            """
            MATCH (w:Workspace {id: 0}), (s:Symbol {key: $key})
            CALL (w, s) {
              MATCH (s)-[r:CALLS WHERE %1$s]->{1,3}(other) RETURN DISTINCT other.key AS symbol, 'callee' AS role
              UNION ALL
              MATCH (s)<-[r:CALLS WHERE %1$s]-{1,3}(other) RETURN DISTINCT other.key AS symbol, 'caller' AS role
            }
            RETURN symbol, role LIMIT 1000""".formatted(published("r")),
            Map.of(Limit.EXPANDED_EDGES, 100_000L, Limit.FRONTIER, 50_000L),
            new Query.Limits(128, 100, 300),
            Query.ADJACENCY);

    static final Query IMPACT = new Query(
            "CPL-3",
            """
            MATCH (w:Workspace {id: 0})
            MATCH p = ANY SHORTEST (:Symbol {key: $key})<-[r:CALLS|REFERENCES|INHERITS|TESTS WHERE %s]-{1,6}(affected)
            RETURN affected.id, affected:Test AS isTest, length(p) AS hops LIMIT 10000""".formatted(published("r")),
            """
            MATCH (w:Workspace {id: 0}), (s:Symbol {key: $key}) WITH w, s LIMIT 1
            MATCH p = (s)<-[:CALLS|REFERENCES|INHERITS|TESTS*1..6]-(affected) WHERE all(r IN relationships(p) WHERE %s)
            WITH affected, min(length(p)) AS hops
            RETURN affected.id, affected:Test AS isTest, hops LIMIT 10000""".formatted(published("r")),
            Map.of(Limit.EXPANDED_EDGES, 500_000L, Limit.FRONTIER, 200_000L),
            new Query.Limits(256, 500, 1_500),
            Query.ADJACENCY);

    static final Query SEARCH = new Query(
            "CPL-4",
            """
            CALL text_search('symbol_words', $words, k => 1000, mode => 'all') YIELD vertex AS hit
            MATCH (w:Workspace {id: 0})
            MATCH (hit)-[r:CALLS WHERE %s]->{1,2}(related)
            RETURN DISTINCT hit.id, related.id""".formatted(published("r")),
            """
            MATCH (w:Workspace {id: 0})
            CALL db.index.fulltext.queryNodes('symbol_words', replace($words, ' ', ' AND '), {limit: 1000})
            YIELD node AS hit
            CALL (w, hit) {
              MATCH p = (hit)-[:CALLS*1..2]->(related) WHERE all(r IN relationships(p) WHERE %s) RETURN DISTINCT related
            }
            RETURN hit.id, related.id""".formatted(published("r")),
            Map.of(Limit.EXPANDED_EDGES, 100_000L),
            new Query.Limits(128, 150, 450),
            "fulltext_bm25");

    /** The condition that an edge is part of the revision that the workspace {@code w} has published. */
    static String published(String edge) {
        return "%1$s.since <= w.revision AND (%1$s.until IS NULL OR %1$s.until > w.revision)".formatted(edge);
    }

    @Override
    public String name() {
        return "code";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public List<String> indexes() {
        return List.of(
                "CREATE UNIQUE INDEX symbol_key ON VERTEX Symbol (key)",
                "CREATE FULLTEXT INDEX symbol_words ON VERTEX Symbol (words) OPTIONS (analyzer => 'plain')");
    }

    @Override
    public List<String> cypherIndexes() {
        return List.of(
                "CREATE CONSTRAINT FOR (w:Workspace) REQUIRE w.id IS UNIQUE",
                "CREATE CONSTRAINT FOR (s:Symbol) REQUIRE s.key IS UNIQUE",
                "CREATE FULLTEXT INDEX symbol_words FOR (s:Symbol) ON EACH [s.words]");
    }

    @Override
    public List<Query> queries() {
        return List.of(DEFINITION, CALLS, IMPACT, SEARCH);
    }

    @Override
    public Updates updates(Tier tier) {
        return new Revisions(tier);
    }

    @Override
    public Oracle oracle(Tier tier) {
        return new CodeOracle(new Revisions(tier));
    }

    @Override
    protected Blueprint<?> blueprint(Tier tier) {
        return new Codebase(Blocks.of(tier));
    }
}
