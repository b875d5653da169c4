package dev.pergola.soak.bench;

import static dev.pergola.read.Where.equal;

import dev.pergola.Cursor;
import dev.pergola.Graph;
import dev.pergola.read.Edges;
import dev.pergola.read.Read;
import dev.pergola.soak.data.Dataset;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.Vertex;
import dev.pergola.write.Batch;
import dev.pergola.write.Ref;
import java.io.IOException;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;

/** Pergola's typed API. Its calls take element IDs, so finding the ends by their keys is part of the time. */
final class TypedSession implements Contender.Session {
    private final Graph graph;
    private final Contender.Session statements;
    private final Map<Statement, Edges> followed = new EnumMap<>(Statement.class);

    /** The other session is for what has no typed call. It is closed with this one. */
    TypedSession(Graph graph, Dataset dataset, Contender.Session statements) {
        this.graph = graph;
        this.statements = statements;
        for (Statement statement : Statement.values()) {
            followed.put(statement, Edges.out(statement.labelsIn(dataset).toArray(String[]::new)));
        }
    }

    @Override
    public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
        Edges edges = Objects.requireNonNull(followed.get(statement));
        switch (statement) {
            case LOOKUP -> {
                Vertex person = graph.first(person(parameters, "a")).orElseThrow();
                values.accept(person.properties().get("country"));
                values.accept(person.properties().get("active"));
            }
            case WHOLE_VERTEX ->
                values.accept(graph.first(person(parameters, "a")).orElseThrow());
            case ONE_HOP ->
                graph.list(Read.expand(id(parameters, "a"), edges)
                                .where(equal("active", true).and(equal("country", "DE")))
                                .limit(Statement.LIMIT)
                                .asVertices())
                        .forEach(friend -> values.accept(friend.properties().get("id")));
            case THREE_HOPS -> values.accept(graph.count(Read.breadthFirst(id(parameters, "a"), edges, 3)) - 1);
            case SHORTEST_PATH ->
                lengths(Read.shortestPath(id(parameters, "a"), id(parameters, "b"), edges, 6), values);
            case ALL_SHORTEST ->
                lengths(Read.allShortestPaths(id(parameters, "a"), id(parameters, "b"), edges, 6), values);
            case SCAN -> {
                try (Cursor<Vertex> people =
                        graph.cursor(Read.vertices("Person").where(equal("country", "NZ")))) {
                    people.forEach(values);
                }
            }
            case ADD_EDGE, ADD_EDGES -> values.accept(add(Statement.edgesIn(parameters)));
            default -> statements.run(statement, parameters, values);
        }
    }

    private void lengths(Read<GraphPath> paths, Consumer<Object> values) {
        graph.list(paths).forEach(path -> values.accept((long) path.edges().size()));
    }

    private long add(List<Map<?, ?>> edges) {
        Batch batch = new Batch();
        for (Map<?, ?> edge : edges) {
            batch.createEdge(
                    Ref.of(id(edge, "a")), "KNOWS", Ref.of(id(edge, "b")), Map.of("weight", Statement.weightOf(edge)));
        }
        return graph.apply(batch).changes().edgesCreated();
    }

    private long id(Map<?, ?> parameters, String name) {
        return graph.first(person(parameters, name).asIds()).orElseThrow();
    }

    private static Read<Vertex> person(Map<?, ?> parameters, String name) {
        return Read.vertices("Person").where(equal("id", parameters.get(name)));
    }

    @Override
    public void close() throws IOException {
        statements.close();
    }
}
