package dev.pergola.soak.journey.tables;

import dev.pergola.Pergola;
import dev.pergola.query.budget.Limit;
import dev.pergola.soak.data.CompanyTables;
import dev.pergola.soak.journey.Churn;
import dev.pergola.soak.journey.Draws;
import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.Oracle;
import dev.pergola.soak.journey.Progress;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.Tier;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** PGQ-1 to PGQ-3, on {@link CompanyTables}. */
public final class TablesJourney implements Journey {
    static final int COLLEAGUES_LIMIT = 100;
    static final int DEPARTMENTS_LIMIT = 1000;
    static final long MAX_EXPANDED_EDGES = 100_000;

    private static final String INDEX_SEEK = "relation_index_seek";

    private static final String ONE_HOP = """
            SELECT link, weight, id, country FROM GRAPH_TABLE (company
              MATCH (a IS person WHERE a.id = $person)-[k IS knows]->(b IS person)
              COLUMNS (k.id AS link, k.weight, b.id, b.active, b.country))
            WHERE active = $active AND (country = $country OR country IS NULL) LIMIT 100""";

    static final Query COLLEAGUES =
            new Query("PGQ-1", ONE_HOP, null, Map.of(), new Query.Limits(64, 30, 90), INDEX_SEEK);

    static final Query DEPARTMENTS = new Query(
            "PGQ-2",
            """
            SELECT d.name, count(*) AS paths, count(g.country) AS located, sum(g.weight) AS weight
            FROM GRAPH_TABLE (company
              MATCH (a IS person WHERE a.id = $person)-[k IS knows]->()-[IS knows]->(c)-[w IS works_at]->()
              COLUMNS (k.weight, c.country, w.department)) AS g
            JOIN department AS d ON d.id = g.department GROUP BY d.name LIMIT 1000""",
            null,
            Map.of(Limit.EXPANDED_EDGES, MAX_EXPANDED_EDGES),
            new Query.Limits(192, 250, 750),
            INDEX_SEEK);

    static final Query WITHOUT_INDEX = new Query(
            "PGQ-3",
            ONE_HOP.replace("knows", "met"),
            null,
            Map.of(Limit.FALLBACK_ROWS, 10_000L, Limit.FALLBACK_TIME, 50L),
            new Query.Limits(64, 0, 0),
            Query.FALLBACK);

    private static final Churn.Texts WRITER = new Churn.Texts(
            List.of(
                    "INSERT INTO knows SELECT x.value.id, x.value.a, x.value.b, x.value.weight FROM unnest($created) AS x",
                    "DELETE FROM knows WHERE id IN (SELECT x.value.id FROM unnest($deleted) AS x)",
                    "UPDATE knows SET weight = weight + $raise WHERE id IN (SELECT x.value.id FROM unnest($raised) AS x)"),
            "SELECT k.id, k.weight FROM unnest($links) AS x JOIN knows AS k ON k.id = x.value.id",
            "USE company FOR x IN $links MATCH (:person {id: x.b})<-[k:knows]-() WHERE k.id = x.id RETURN k.id, k.weight",
            "SELECT count(*) FROM knows");

    private static CompanyTables tables(Tier tier) {
        return new CompanyTables(tier.vertices(), Draws.SEED);
    }

    @Override
    public String name() {
        return "tables";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public void write(Tier tier, Path folder) throws IOException {
        tables(tier).write(folder);
    }

    @Override
    public void load(Pergola database, Path folder) {
        // The size only says where generated IDs start, and the writer gives its own.
        tables(Tier.GATE).load(database, folder);
    }

    @Override
    public Progress progress() {
        return Progress.IN_TABLES;
    }

    @Override
    public List<Query> queries() {
        return List.of(COLLEAGUES, DEPARTMENTS, WITHOUT_INDEX);
    }

    @Override
    public Churn updates(Tier tier) {
        CompanyTables tables = tables(tier);
        return new Churn(tables.foundersAcquaintances(), tables.acquaintances(), tables::knows, WRITER);
    }

    @Override
    public Oracle oracle(Tier tier) {
        return new TablesOracle(tables(tier), updates(tier));
    }
}
