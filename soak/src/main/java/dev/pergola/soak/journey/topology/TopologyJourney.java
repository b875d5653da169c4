package dev.pergola.soak.journey.topology;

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

/** Devices in a hierarchy with hubs, cycles and broken links. */
public final class TopologyJourney extends BlockJourney {
    private static final String ROOTS_TEXT = """
            MATCH p = ANY SHORTEST (:Asset {id: $device})<-[:CONTAINS|CONNECTS]-{1,6}(root)
            WHERE NOT EXISTS { (root)<-[:CONTAINS]-() }
            RETURN root.id, p LIMIT 100""";

    /** The sites that a device depends on, and the tops of the broken chains that it hangs from. */
    static final Query ROOTS = new Query(
            "TOP-1",
            ROOTS_TEXT,
            ROOTS_TEXT,
            Map.of(Limit.EXPANDED_EDGES, 100_000L, Limit.FRONTIER, 50_000L),
            new Query.Limits(96, 75, 225),
            Query.ADJACENCY);

    static final Query AFFECTED = new Query(
            "TOP-2",
            """
            MATCH (:Asset {id: $controller})-[:CONTAINS|CONNECTS]->{1,6}(d:Device)
            WHERE d.site BETWEEN $firstSite AND $lastSite AND d.type = $type
            RETURN DISTINCT d.id, d.online, d.config LIMIT 10000""",
            """
            MATCH (:Asset {id: $controller})-[:CONTAINS|CONNECTS*1..6]->(d:Device)
            WHERE $firstSite <= d.site <= $lastSite AND d.type = $type
            RETURN DISTINCT d.id, d.online, d.config LIMIT 10000""",
            Map.of(Limit.EXPANDED_EDGES, 250_000L),
            new Query.Limits(192, 200, 600),
            Query.ADJACENCY);

    static final Query ROUTE = new Query(
            "TOP-3",
            """
            MATCH p = ANY SHORTEST
              (:Asset {id: $from})-[link:CONTAINS|CONNECTS|DEPENDS_ON WHERE link.up]-{1,8}(:Asset {id: $to})
            RETURN p""",
            """
            MATCH (a:Asset {id: $from}), (b:Asset {id: $to})
            MATCH p = shortestPath((a)-[:CONTAINS|CONNECTS|DEPENDS_ON*1..8]-(b))
            WHERE all(link IN relationships(p) WHERE link.up)
            RETURN p""",
            Map.of(Limit.EXPANDED_EDGES, 500_000L),
            new Query.Limits(256, 350, 1_000),
            Query.ADJACENCY);

    @Override
    public String name() {
        return "topology";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public List<String> indexes() {
        return List.of();
    }

    @Override
    public List<String> cypherIndexes() {
        return List.of("CREATE CONSTRAINT FOR (a:Asset) REQUIRE a.id IS UNIQUE");
    }

    @Override
    public List<Query> queries() {
        return List.of(ROOTS, AFFECTED, ROUTE);
    }

    @Override
    public Updates updates(Tier tier) {
        return new PlantUpdates(new Plant(Blocks.of(tier)));
    }

    @Override
    public Oracle oracle(Tier tier) {
        return new PlantOracle(new Plant(Blocks.of(tier)));
    }

    @Override
    protected Blueprint<?> blueprint(Tier tier) {
        return new Plant(Blocks.of(tier));
    }
}
