package dev.pergola.soak.bench;

import dev.pergola.Pergola;
import dev.pergola.RouteOptions;
import dev.pergola.Row;
import dev.pergola.Rows;
import dev.pergola.Session;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.VertexFile;
import dev.pergola.soak.data.CompanyTables;
import dev.pergola.soak.data.Dataset;
import dev.pergola.soak.data.GridGraph;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.commons.io.file.PathUtils;

/** Pergola, with its default settings. */
public final class PergolaContender implements Contender {
    private final Engine way;

    /** Embedded. */
    public PergolaContender() {
        this(Engine.PERGOLA);
    }

    /** Through the interface that the engine stands for. */
    PergolaContender(Engine way) {
        this.way = way;
    }

    @Override
    public Loaded load(Dataset dataset, Path files, Path store) throws IOException {
        long start = System.nanoTime();
        try (Pergola database = Pergola.open(store)) {
            if (dataset instanceof CompanyTables tables) {
                tables.load(database, files);
            } else {
                loadGraph(database, dataset, files);
            }
        }
        return new Loaded(Duration.ofNanos(System.nanoTime() - start), PathUtils.sizeOfDirectory(store));
    }

    private static void loadGraph(Pergola database, Dataset dataset, Path files) {
        ImportRequest.Builder request = ImportRequest.builder();
        dataset.vertexFiles()
                .forEach(file -> request.vertices(new VertexFile(files.resolve(file.file()), file.labels())));
        dataset.edgeFiles().forEach(file -> request.edges(EdgeFile.of(files.resolve(file.file()), file.label())));
        database.importFiles(request.build());
    }

    @Override
    public Session open(Dataset dataset, Path store) throws IOException {
        return switch (way) {
            case JDBC -> JdbcSession.onPergola(dataset, store);
            case HTTP -> ServedSession.throughHttp(dataset, store);
            case CLIENT -> ServedSession.throughClient(dataset, store);
            case COMMAND_LINE -> new CommandSession(dataset, store);
            default -> openEmbedded(dataset, store);
        };
    }

    private Session openEmbedded(Dataset dataset, Path store) throws IOException {
        Pergola database = Pergola.open(store);
        Session statements = new StatementSession(database, dataset);
        if (dataset instanceof CompanyTables) {
            return new PergolaTables(database, statements, JdbcSession.onPergola(dataset, store));
        }
        database.execute(
                "MATCH (a:" + dataset.vertexFiles().get(0).labels().get(0) + " {id: $a}) RETURN a",
                Map.of("a", dataset.key(0)));
        if (dataset instanceof GridGraph grid) {
            return new Routing(database, grid);
        }
        return way == Engine.TYPED ? new TypedSession(database.graph(), dataset, statements) : statements;
    }

    /** Routes through the typed API. Finding the two ends by their keys is part of each call. */
    private static final class Routing implements Session {
        private final Pergola database;
        private final GridGraph grid;
        /** For the heuristic, which is given element IDs. */
        private final int[] placeOfElement;

        Routing(Pergola database, GridGraph grid) {
            this.database = database;
            this.grid = grid;
            this.placeOfElement = new int[grid.vertices() + 1];
            try (Rows rows = database.query("MATCH (p:Place) RETURN element_id(p), p.id")) {
                while (rows.next()) {
                    placeOfElement[(int) rows.getLong(0)] = (int) rows.getLong(1);
                }
            }
        }

        @Override
        public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
            RouteOptions plain = RouteOptions.byProperty("weight");
            RouteOptions options =
                    switch (statement) {
                        case A_STAR ->
                            plain.withHeuristic((vertex, target) ->
                                    grid.leastCost(placeOfElement[(int) vertex], placeOfElement[(int) target]));
                        case BIDIRECTIONAL -> plain.withAlgorithm(RouteOptions.Algorithm.BIDIRECTIONAL_DIJKSTRA);
                        default -> plain;
                    };
            Row ends = database.execute(
                            "MATCH (a:Place {id: $a}), (b:Place {id: $b}) RETURN element_id(a), element_id(b)",
                            parameters)
                    .rows()
                    .get(0);
            values.accept(database.graph()
                    .weightedShortestPath(ends.getLong(0), ends.getLong(1), options)
                    .orElseThrow()
                    .cost());
        }

        @Override
        public void close() {
            database.close();
        }
    }
}
