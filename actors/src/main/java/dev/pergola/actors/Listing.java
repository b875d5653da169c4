package dev.pergola.actors;

import dev.pergola.query.QueryEngine;
import dev.pergola.query.procedure.GraphListings;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.graph.Transaction;
import dev.pergola.storage.model.ElementKind;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement whose rows describe a graph's names, counts or indexes. */
record Listing(List<String> columns, Function<GraphReader, List<? extends List<?>>> rows) implements Task {
    private static final List<ElementKind> BOTH_KINDS = List.of(ElementKind.values());

    /** Null if the statement is none of these. */
    static @Nullable Listing of(Statement syntax, Supplier<String> graphName, Supplier<List<List<?>>> otherIndexes) {
        if (syntax instanceof Statement.DescribeGraph) {
            String name = graphName.get();
            return new Listing(
                    List.of("name", "vertices", "edges", "vertex_labels", "edge_labels", "properties", "indexes"),
                    graph -> List.of(describe(name, graph)));
        } else if (syntax instanceof Statement.Show show) {
            return switch (show.listing()) {
                case GRAPHS -> null;
                case LABELS ->
                    new Listing(List.of("kind", "label", "count"), graph -> GraphListings.labels(graph, BOTH_KINDS));
                case INDEXES ->
                    new Listing(
                            List.of("name", "kind", "label", "properties", "unique", "state", "type"),
                            graph -> Stream.<List<?>>concat(
                                            GraphListings.indexes(graph.schema(), BOTH_KINDS).stream()
                                                    .map(GraphListings.Index::row),
                                            otherIndexes.get().stream())
                                    .toList());
            };
        }
        return null;
    }

    static Output graphs(List<String> names) {
        return Output.of(List.of("name"), names.stream().map(List::of).toList(), Outcome.NONE);
    }

    @Override
    public boolean writes() {
        return false;
    }

    @Override
    public TaskRun begin(QueryEngine engine, GraphReader graph, @Nullable Transaction transaction) {
        if (transaction != null) {
            // A new label would have been listed.
            transaction.missedName();
        }
        return nanos -> Output.of(columns, rows.apply(graph), Outcome.at(graph.sequence()));
    }

    private static List<?> describe(String name, GraphReader graph) {
        return List.of(
                name,
                graph.count(ElementKind.VERTEX, GraphReader.ANY_LABEL),
                graph.count(ElementKind.EDGE, GraphReader.ANY_LABEL),
                List.copyOf(GraphListings.labelsInUse(ElementKind.VERTEX, graph).keySet()),
                List.copyOf(GraphListings.labelsInUse(ElementKind.EDGE, graph).keySet()),
                graph.schema().properties().names().stream().sorted().toList(),
                GraphListings.indexes(graph.schema(), BOTH_KINDS).stream()
                        .map(GraphListings.Index::name)
                        .toList());
    }
}
