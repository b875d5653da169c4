package dev.pergola.soak.journey.social;

import dev.pergola.query.budget.Limit;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.VertexFile;
import dev.pergola.soak.journey.Churn;
import dev.pergola.soak.journey.NativeJourney;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.Tier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** SOC-1 to SOC-3, on a {@link Network}. */
public final class SocialJourney implements NativeJourney {
    static final int LIMIT = 100;
    static final int TRAIL_HOPS = 3;
    static final int SHORTEST_HOPS = 6;

    private static final String FRIENDS_TEXT = """
            MATCH (:Person {id: $person})-[k:KNOWS]->(friend:Person)
            WHERE friend.active = $active AND friend.country = $country
            RETURN k.id, k.weight, friend.id, friend.tenant, friend.createdAt LIMIT 100""";

    private static final String SHORTEST_TEXT = """
            MATCH p = ANY SHORTEST (:Person {id: $person})-[:KNOWS|FOLLOWS]->{1,6}(:Person {id: $other})
            RETURN p""";

    static final Query FRIENDS =
            new Query("SOC-1", FRIENDS_TEXT, FRIENDS_TEXT, Map.of(), new Query.Limits(32, 10, 25), Query.ADJACENCY);

    static final Query TRAILS = new Query(
            "SOC-2",
            "MATCH p = TRAIL (:Person {id: $person})-[:KNOWS|FOLLOWS]->{1,3}(:Person) RETURN p LIMIT 100",
            "MATCH p = (:Person {id: $person})-[:KNOWS|FOLLOWS*1..3]->(:Person) RETURN p LIMIT 100",
            Map.of(Limit.EXPANDED_EDGES, 250_000L, Limit.FRONTIER, 100_000L, Limit.PATHS, 1_000L),
            new Query.Limits(128, 100, 300),
            Query.ADJACENCY);

    static final Query SHORTEST = new Query(
            "SOC-3",
            SHORTEST_TEXT,
            SHORTEST_TEXT,
            Map.of(Limit.EXPANDED_EDGES, 500_000L, Limit.FRONTIER, 200_000L),
            new Query.Limits(256, 300, 900),
            Query.ADJACENCY);

    private static final String BETWEEN_ENDS = " MATCH (:Person {id: x.a})-[e {id: x.id}]->(:Person {id: x.b}) ";

    private static final Churn.Texts WRITER = new Churn.Texts(
            List.of(
                    insertion(Network.KNOWS),
                    insertion(Network.FOLLOWS),
                    insertion(Network.BLOCKS),
                    "FOR x IN $deleted" + BETWEEN_ENDS + "DELETE e",
                    "FOR x IN $raised" + BETWEEN_ENDS + "SET e.weight = e.weight + $raise"),
            "FOR x IN $links" + BETWEEN_ENDS + "RETURN e.id, e.weight",
            "FOR x IN $links MATCH (:Person {id: x.b})<-[e]-() WHERE e.id = x.id RETURN e.id, e.weight",
            "MATCH ()-[e]->() RETURN count(e)");

    private static String insertion(String label) {
        return "FOR x IN $created FILTER x.label = '" + label + "' MATCH (a:Person {id: x.a}), (b:Person {id: x.b})"
                + " INSERT (a)-[:" + label + " {id: x.id, weight: x.weight}]->(b)";
    }

    @Override
    public String name() {
        return "social";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public void write(Tier tier, Path folder) throws IOException {
        new Network(tier).write(folder);
    }

    @Override
    public List<VertexFile> vertexFiles(Path folder) {
        return List.of(VertexFile.of(folder.resolve(Network.PERSONS), "Person"));
    }

    @Override
    public List<EdgeFile> edgeFiles(Path folder) {
        return List.of(EdgeFile.of(folder.resolve(Network.LINKS)));
    }

    @Override
    public List<String> indexes() {
        return List.of("CREATE INDEX person_country ON VERTEX Person (country)");
    }

    @Override
    public List<String> cypherIndexes() {
        return List.of(
                "CREATE CONSTRAINT FOR (p:Person) REQUIRE p.id IS UNIQUE",
                "CREATE INDEX FOR (p:Person) ON (p.country)");
    }

    @Override
    public List<Query> queries() {
        return List.of(FRIENDS, TRAILS, SHORTEST);
    }

    @Override
    public Churn updates(Tier tier) {
        return new Churn(Network.VILLAGE_LINKS, tier.edges(), new Network(tier)::link, WRITER);
    }

    @Override
    public Oracle oracle(Tier tier) {
        return new SocialOracle(new Network(tier), updates(tier));
    }
}
