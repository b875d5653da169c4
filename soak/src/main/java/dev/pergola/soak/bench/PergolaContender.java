package dev.pergola.soak.bench;

import dev.pergola.Pergola;
import dev.pergola.Rows;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.VertexFile;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;

/** Pergola, embedded, with its default settings. */
public final class PergolaContender implements Contender {
    @Override
    public Loaded load(Path persons, Path knows, Path store) throws IOException {
        long start = System.nanoTime();
        try (Pergola database = Pergola.open(store)) {
            database.importCsv(ImportRequest.builder()
                    .vertices(VertexFile.of(persons, "Person"))
                    .edges(EdgeFile.of(knows, "KNOWS"))
                    .build());
        }
        return new Loaded(Duration.ofNanos(System.nanoTime() - start), PathUtils.sizeOfDirectory(store));
    }

    @Override
    public Session open(Path store) {
        Session session = new Embedded(Pergola.open(store));
        session.run(Statement.LOOKUP, Map.of("a", 0L), value -> {});
        return session;
    }

    private static String text(Statement statement) {
        return switch (statement) {
            case LOOKUP -> "MATCH (a:Person {id: $a}) RETURN a.country, a.active";
            case ONE_HOP ->
                "MATCH (a:Person {id: $a})-[:KNOWS]->(b) WHERE b.active AND b.country = 'DE' RETURN b.id LIMIT "
                        + Statement.LIMIT;
            case ONE_HOP_WHOLE ->
                "MATCH (a:Person {id: $a})-[:KNOWS]->(b) WHERE b.active AND b.country = 'DE' RETURN b.id";
            case THREE_HOPS -> "MATCH (a:Person {id: $a})-[:KNOWS]->{1,3}(b) WHERE b <> a RETURN count(DISTINCT b)";
            case SHORTEST_PATH ->
                "MATCH p = ANY SHORTEST (a:Person {id: $a})-[:KNOWS]->{1,6}(b:Person {id: $b}) RETURN path_length(p)";
            case SUM -> "MATCH ()-[e:KNOWS]->(b) WHERE b.active RETURN sum(e.weight)";
            case ADD_EDGE ->
                "MATCH (a:Person {id: $a}), (b:Person {id: $b}) INSERT (a)-[:KNOWS {weight: $weight}]->(b)";
            case ADD_EDGES ->
                "FOR e IN $edges MATCH (a:Person {id: e.a}), (b:Person {id: e.b})"
                        + " INSERT (a)-[:KNOWS {weight: e.weight}]->(b)";
        };
    }

    private record Embedded(Pergola database) implements Session {
        @Override
        public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
            if (statement.writes()) {
                values.accept(
                        database.execute(text(statement), parameters).changes().edgesCreated());
                return;
            }
            try (Rows rows = database.query(text(statement), parameters)) {
                int columns = rows.columns().size();
                while (rows.next()) {
                    for (int column = 0; column < columns; column++) {
                        values.accept(rows.get(column));
                    }
                }
            }
        }

        @Override
        public void close() {
            database.close();
        }
    }
}
