package dev.pergola.soak.peers;

import dev.pergola.soak.search.Embeddings;
import dev.pergola.soak.search.Searcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;

/**
 * Neo4j Community, embedded, with its vector index as it comes. The newest filters within that index. Neo4j 5 cannot, so
 * it compares the tenant's vectors, which it finds by a range index.
 */
public final class Neo4jSearcher implements Searcher {
    private static final int DOCUMENTS_PER_COMMIT = 5000;
    private static final boolean NEWEST = Neo4jContender.isNewest();

    private static final String NEAREST = NEWEST
            ? "CYPHER 25 MATCH (n:Doc) SEARCH n IN (VECTOR INDEX meaning FOR $vector LIMIT $candidates) WITH n LIMIT 10"
            : "CALL db.index.vector.queryNodes('meaning', $candidates, $vector) YIELD node AS n WITH n LIMIT 10";
    private static final String OF_TENANT = NEWEST
            ? NEAREST.replace("$vector", "$vector WHERE n.tenant = $tenant")
            : "MATCH (n:Doc {tenant: $tenant}) WITH n ORDER BY vector.similarity.cosine(n.embedding, $vector) DESC LIMIT 10";

    private final DatabaseManagementService service;
    private final GraphDatabaseService database;

    public Neo4jSearcher(Path store) throws IOException {
        Neo4jContender.configure(store);
        Files.createDirectories(store.resolve("data/databases").resolve(GraphDatabaseSettings.DEFAULT_DATABASE_NAME));
        service = Neo4jContender.start(store);
        database = service.database(GraphDatabaseSettings.DEFAULT_DATABASE_NAME);
    }

    @Override
    public void load(Embeddings data) {
        String[] nodes = new String[data.count()];
        inBatches(data, (transaction, id) -> {
            Node node = transaction.createNode(Label.label("Doc"));
            node.setProperty("id", (long) id);
            node.setProperty("tenant", data.tenantOf(id));
            node.setProperty("embedding", data.vectorOf(id));
            nodes[id] = node.getElementId();
        });
        inBatches(data, (transaction, id) -> {
            Node node = transaction.getNodeByElementId(nodes[id]);
            for (long cited : data.citedBy(id)) {
                node.createRelationshipTo(
                        transaction.getNodeByElementId(nodes[(int) cited]), RelationshipType.withName("CITES"));
            }
        });
        await("CREATE INDEX FOR (n:Doc) ON (n.tenant)");
    }

    @Override
    public void createIndex() {
        await((NEWEST ? "CYPHER 25 " : "") + "CREATE VECTOR INDEX meaning FOR (n:Doc) ON n.embedding"
                + (NEWEST ? " WITH [n.tenant]" : "") + " OPTIONS {indexConfig: {`vector.dimensions`: "
                + Embeddings.DIMENSIONS + ", `vector.similarity_function`: 'cosine'}}");
    }

    @Override
    public List<Long> nearest(float[] vector, long tenant, int candidates) {
        return column(
                (tenant == Embeddings.ANY_TENANT ? NEAREST : OF_TENANT) + " RETURN n.id", vector, tenant, candidates);
    }

    @Override
    public long countTwoHops(float[] vector, int candidates) {
        // Two clauses, so that one citation may serve as both hops, as it may in GQL.
        String text = NEAREST + " MATCH (n)-[:CITES]->(m) MATCH (m)-[:CITES]->(d) RETURN count(DISTINCT d)";
        return column(text, vector, Embeddings.ANY_TENANT, candidates).get(0);
    }

    @Override
    public void close() {
        service.shutdown();
    }

    private void await(String createIndex) {
        database.executeTransactionally(createIndex);
        database.executeTransactionally("CALL db.awaitIndexes(3600)");
    }

    private List<Long> column(String text, float[] vector, long tenant, int candidates) {
        Map<String, Object> parameters =
                Map.of("vector", vector, "tenant", tenant, "candidates", Math.max(Embeddings.K, candidates));
        List<Long> values = new ArrayList<>();
        try (Transaction transaction = database.beginTx();
                Result result = transaction.execute(text, parameters)) {
            String column = result.columns().get(0);
            result.accept(row -> values.add(row.getNumber(column).longValue()));
        }
        return values;
    }

    private void inBatches(Embeddings data, ObjIntConsumer<Transaction> write) {
        for (int from = 0; from < data.count(); from += DOCUMENTS_PER_COMMIT) {
            try (Transaction transaction = database.beginTx()) {
                for (int id = from; id < Math.min(data.count(), from + DOCUMENTS_PER_COMMIT); id++) {
                    write.accept(transaction, id);
                }
                transaction.commit();
            }
        }
    }
}
