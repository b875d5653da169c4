package dev.pergola.soak.peers;

import dev.pergola.soak.bench.Contender;
import dev.pergola.soak.bench.Statement;
import dev.pergola.soak.data.Dataset;
import dev.pergola.soak.data.WideGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.commons.io.file.PathUtils;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.dbms.api.DatabaseManagementServiceBuilder;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;

/** Neo4j Community, embedded, with its bulk importer, a unique index, and a page cache that holds the whole store. */
public final class Neo4jContender implements Contender {
    private static final String DATABASE = GraphDatabaseSettings.DEFAULT_DATABASE_NAME;
    private static final long SPARE_PAGE_CACHE_BYTES = 1L << 30;
    private static final int FIRST_JDK_OF_NEWEST_NEO4J = 21;

    /** Starting and stopping the database around the index is not counted, nor are its transaction logs. */
    @Override
    public Loaded load(Dataset dataset, Path files, Path store) throws IOException {
        List<String> arguments = new ArrayList<>();
        arguments.add("--id-type=" + (dataset.key(0) instanceof String ? "string" : "integer"));
        for (Dataset.Vertices file : dataset.vertexFiles()) {
            arguments.add("--nodes=" + String.join(":", file.labels()) + "=" + files.resolve(file.file()));
        }
        for (Dataset.Edges file : dataset.edgeFiles()) {
            arguments.add("--relationships=" + file.label() + "=" + files.resolve(file.file()));
        }
        long start = System.nanoTime();
        Neo4jImporter.run(store, arguments);
        long nanos = System.nanoTime() - start;
        DatabaseManagementService service = start(store);
        start = System.nanoTime();
        for (Dataset.Vertices file : dataset.vertexFiles()) {
            service.database(DATABASE)
                    .executeTransactionally(
                            "CREATE CONSTRAINT FOR (p:" + file.labels().get(0) + ") REQUIRE p.id IS UNIQUE");
        }
        service.database(DATABASE).executeTransactionally("CALL db.awaitIndexes(3600)");
        nanos += System.nanoTime() - start;
        service.shutdown();
        return new Loaded(Duration.ofNanos(nanos), size(store));
    }

    /** Reads its vertex without Cypher, whose first query takes seconds. */
    @Override
    public Session open(Dataset dataset, Path store) throws IOException {
        DatabaseManagementService service = start(store);
        GraphDatabaseService database = service.database(DATABASE);
        try (Transaction transaction = database.beginTx()) {
            transaction.findNode(Label.label("Person"), "id", dataset.key(0)).getAllProperties();
        }
        return new Embedded(service, database, Statement.textsOn(dataset, statement -> text(statement, dataset)));
    }

    /** Returns the folder of the settings. */
    static Path configure(Path store) throws IOException {
        Path configuration = Files.createDirectories(store.resolve("conf"));
        Files.write(configuration.resolve("neo4j.conf"), offline());
        return configuration;
    }

    static boolean isNewest() {
        return Runtime.version().feature() >= FIRST_JDK_OF_NEWEST_NEO4J;
    }

    /** Nothing may listen on the network or send to it. Neo4j refuses a setting that it does not know. */
    private static List<String> offline() {
        List<String> settings =
                new ArrayList<>(List.of("server.bolt.enabled=false", "dbms.usage_report.enabled=false"));
        if (isNewest()) {
            settings.addAll(List.of("dbms.fleet_manager.enabled=false", "server.fleet_discovery.enabled=false"));
        }
        return settings;
    }

    static DatabaseManagementService start(Path store) throws IOException {
        return new DatabaseManagementServiceBuilder(store)
                .loadPropertiesFromFile(store.resolve("conf/neo4j.conf"))
                .setConfig(GraphDatabaseSettings.pagecache_memory, size(store) + SPARE_PAGE_CACHE_BYTES)
                .build();
    }

    private static long size(Path store) throws IOException {
        return PathUtils.sizeOfDirectory(store.resolve("data/databases").resolve(DATABASE));
    }

    private static String text(Statement statement, Dataset dataset) {
        return switch (statement) {
            case THREE_HOPS -> "MATCH (a:Person {id: $a})-[:KNOWS*1..3]->(b) WHERE b <> a RETURN count(DISTINCT b)";
            case SHORTEST_PATH ->
                "MATCH (a:Person {id: $a}), (b:Person {id: $b})"
                        + " MATCH p = shortestPath((a)-[:KNOWS*1..6]->(b)) RETURN length(p)";
            case ALL_SHORTEST -> text(Statement.SHORTEST_PATH, dataset).replace("shortestPath", "allShortestPaths");
            // The hint beat the planner's own choice, and starting from the active people. It needs a label.
            case SUM ->
                dataset instanceof WideGraph
                        ? statement.text()
                        : "MATCH ()-[e:KNOWS]->(b) USING SCAN e:KNOWS WHERE b.active RETURN sum(e.weight)";
            case ADD_EDGE ->
                "MATCH (a:Person {id: $a}), (b:Person {id: $b}) CREATE (a)-[:KNOWS {weight: $weight}]->(b)";
            case ADD_EDGES ->
                "UNWIND $edges AS e MATCH (a:Person {id: e.a}), (b:Person {id: e.b})"
                        + " CREATE (a)-[:KNOWS {weight: e.weight}]->(b)";
            default -> statement.text();
        };
    }

    private record Embedded(
            DatabaseManagementService service, GraphDatabaseService database, Function<Statement, String> textOf)
            implements Session {
        @Override
        public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
            try (Transaction transaction = database.beginTx();
                    Result result = transaction.execute(textOf.apply(statement), parameters)) {
                List<String> columns = result.columns();
                result.accept(row -> {
                    columns.forEach(column -> {
                        Object value = row.get(column);
                        values.accept(value instanceof Node node ? node.getAllProperties() : value);
                    });
                    return true;
                });
                if (statement.writes()) {
                    values.accept((long) result.getQueryStatistics().getRelationshipsCreated());
                    transaction.commit();
                }
            }
        }

        @Override
        public void close() {
            service.shutdown();
        }
    }
}
