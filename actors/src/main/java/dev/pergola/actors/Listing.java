package dev.pergola.actors;

import dev.pergola.query.QueryEngine;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.graph.Transaction;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement whose rows describe a graph's names, counts or indexes. */
record Listing(List<String> columns, Function<GraphReader, List<List<?>>> rows) implements Task {
    /** Null if the statement is none of these. */
    static @Nullable Listing of(Statement syntax, Supplier<String> graphName) {
        if (syntax instanceof Statement.DescribeGraph) {
            String name = graphName.get();
            return new Listing(
                    List.of("name", "vertices", "edges", "vertex_labels", "edge_labels", "properties", "indexes"),
                    graph -> List.of(describe(name, graph)));
        } else if (syntax instanceof Statement.Show show) {
            return switch (show.listing()) {
                case GRAPHS -> null;
                case LABELS -> new Listing(List.of("kind", "label", "count"), Listing::labels);
                case INDEXES ->
                    new Listing(List.of("name", "kind", "label", "properties", "unique", "state"), Listing::indexes);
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
                List.copyOf(labelsInUse(ElementKind.VERTEX, graph).keySet()),
                List.copyOf(labelsInUse(ElementKind.EDGE, graph).keySet()),
                graph.schema().properties().names().stream().sorted().toList(),
                listed(graph.schema()).map(IndexDefinition::name).toList());
    }

    private static List<List<?>> labels(GraphReader graph) {
        List<List<?>> rows = new ArrayList<>();
        for (ElementKind kind : ElementKind.values()) {
            labelsInUse(kind, graph).forEach((label, count) -> rows.add(List.of(wordFor(kind), label, count)));
        }
        return rows;
    }

    private static List<List<?>> indexes(GraphReader graph) {
        Schema schema = graph.schema();
        return listed(schema)
                .<List<?>>map(index -> List.of(
                        index.name(),
                        wordFor(index.kind()),
                        schema.labels(index.kind()).name(index.label()),
                        index.properties()
                                .intStream()
                                .mapToObj(schema.properties()::name)
                                .toList(),
                        index.unique(),
                        index.state() == IndexDefinition.State.READY ? "ready" : "building"))
                .toList();
    }

    private static Map<String, Long> labelsInUse(ElementKind kind, GraphReader graph) {
        NameTable names = graph.schema().labels(kind);
        Map<String, Long> counts = new TreeMap<>();
        for (int label = 0; label < names.size(); label++) {
            long count = graph.count(kind, label);
            if (count > 0) {
                counts.put(names.name(label), count);
            }
        }
        return counts;
    }

    private static Stream<IndexDefinition> listed(Schema schema) {
        return schema.indexes().stream()
                .filter(index -> index.state() != IndexDefinition.State.DROPPING)
                .sorted(Comparator.comparing(IndexDefinition::name));
    }

    static String wordFor(ElementKind kind) {
        return kind.name().toLowerCase(Locale.ROOT);
    }
}
