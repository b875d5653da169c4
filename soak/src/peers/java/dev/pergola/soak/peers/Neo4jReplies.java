package dev.pergola.soak.peers;

import com.fasterxml.jackson.databind.SequenceWriter;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.VertexFile;
import dev.pergola.soak.journey.Fixture;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.JsonLines;
import dev.pergola.soak.journey.NativeJourney;
import dev.pergola.soak.journey.Query;
import dev.pergola.soak.journey.Reply;
import dev.pergola.soak.journey.Tier;
import dev.pergola.soak.journey.all.Journeys;
import dev.pergola.soak.journey.peer.Neo4jComparison;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.neo4j.configuration.GraphDatabaseSettings;
import org.neo4j.dbms.api.DatabaseManagementService;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.QueryExecutionException;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.Result;
import org.neo4j.graphdb.Transaction;
import org.neo4j.graphdb.TransactionTerminatedException;

/** The process that {@link Neo4jComparison} starts. It writes Neo4j's reply to each input of a journey. */
public final class Neo4jReplies {
    private static final String DATABASE = GraphDatabaseSettings.DEFAULT_DATABASE_NAME;
    private static final int TIMEOUT_SECONDS = 120;

    private Neo4jReplies() {}

    /** Takes the journey, the tier, the directory of fixtures, the number of samples, and the folder to write to. */
    public static void main(String[] arguments) throws IOException {
        NativeJourney journey = (NativeJourney) Journeys.named(arguments[0]);
        Fixture fixture = new Fixture(journey, Tier.named(arguments[1]), Path.of(arguments[2]));
        Path store = fixture.cached(
                "neo4j-jdk" + Runtime.version().feature(), folder -> load(journey, fixture.files(), folder));
        DatabaseManagementService service = Neo4jContender.start(store);
        try {
            for (Query query : journey.queries()) {
                try (SequenceWriter out = JsonLines.writer(Neo4jComparison.repliesFile(Path.of(arguments[4]), query))) {
                    for (Input input : Neo4jComparison.inputs(fixture, query, Integer.parseInt(arguments[3]))) {
                        out.write(reply(service.database(DATABASE), query, input));
                    }
                }
            }
        } finally {
            service.shutdown();
        }
    }

    private static void load(NativeJourney journey, Path files, Path store) throws IOException {
        List<String> options = new ArrayList<>(List.of("--id-type=integer"));
        for (VertexFile file : journey.vertexFiles(files)) {
            options.add(
                    "--nodes=" + (file.labels().isEmpty() ? "" : String.join(":", file.labels()) + "=") + file.path());
        }
        for (EdgeFile file : journey.edgeFiles(files)) {
            options.add("--relationships=" + (file.label() == null ? "" : file.label() + "=") + file.path());
        }
        Neo4jImporter.run(store, options);
        DatabaseManagementService service = Neo4jContender.start(store);
        try {
            journey.cypherIndexes().forEach(service.database(DATABASE)::executeTransactionally);
            service.database(DATABASE).executeTransactionally("CALL db.awaitIndexes(3600)");
        } finally {
            service.shutdown();
        }
    }

    private static Reply reply(GraphDatabaseService database, Query query, Input input) {
        try (Transaction transaction = database.beginTx(TIMEOUT_SECONDS, TimeUnit.SECONDS);
                Result result = transaction.execute(Objects.requireNonNull(query.cypher()), input.parameters())) {
            List<String> columns = result.columns();
            return Reply.of(result.stream()
                    .map(row -> plainList(columns.stream().map(row::get).toList()))
                    .toList());
        } catch (QueryExecutionException | TransactionTerminatedException e) {
            return Reply.failed(e.toString());
        }
    }

    /** A path is iterable as a vertex, an edge, a vertex and so on, which is what a reply wants. */
    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Node node) {
            return plainMap(node.getAllProperties());
        } else if (value instanceof Relationship edge) {
            Map<Object, @Nullable Object> properties = plainMap(edge.getAllProperties());
            properties.put(Reply.LABEL, edge.getType().name());
            return properties;
        } else if (value instanceof Iterable<?> elements) {
            return plainList(elements);
        } else if (value instanceof Map<?, ?> map) {
            return plainMap(map);
        }
        return value instanceof ZonedDateTime time ? time.toInstant().toString() : value;
    }

    private static List<@Nullable Object> plainList(Iterable<?> values) {
        List<@Nullable Object> plain = new ArrayList<>();
        values.forEach(value -> plain.add(plain(value)));
        return plain;
    }

    private static Map<Object, @Nullable Object> plainMap(Map<?, ?> map) {
        Map<Object, @Nullable Object> plain = new HashMap<>();
        map.forEach((key, value) -> plain.put(key, plain(value)));
        return plain;
    }
}
