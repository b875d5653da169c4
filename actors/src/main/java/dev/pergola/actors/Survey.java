package dev.pergola.actors;

import dev.pergola.operations.GraphOverview;
import dev.pergola.operations.Overview;
import dev.pergola.query.procedure.GraphListings;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.page.PageCache;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Gathers a database's {@link Overview} from counts and statistics that are at hand. */
public final class Survey {
    private Survey() {}

    public static Overview of(Database database) {
        List<GraphOverview> graphs = new ArrayList<>();
        Map<String, Long> tables = new TreeMap<>();
        ChosenGraphs.forEach(
                database,
                null,
                name -> ChosenGraphs.use(database, name, graph -> {
                    try (Snapshot snapshot = graph.store().acquire()) {
                        GraphReader reader = snapshot.reader();
                        reader.schema()
                                .catalog()
                                .tables()
                                .forEach(table ->
                                        tables.put(table.name(), reader.count(ElementKind.VERTEX, table.label())));
                        return graph.holdsTables() || graphs.add(describe(name, snapshot));
                    }
                }));
        PageCache cache = database.graphs().cache();
        return new Overview(
                graphs,
                tables,
                DurableFiles.treeBytes(database.folder().path()),
                cache.bytes(),
                cache.bytesSetAside(),
                cache.maxBytes(),
                database.activity(),
                database.jobs().list());
    }

    private static GraphOverview describe(String name, Snapshot snapshot) {
        GraphReader graph = snapshot.reader();
        // A graph that is too small to have been sampled is quick to sample now.
        GraphStatistics sample = graph.statistics().sequence() > 0 ? graph.statistics() : snapshot.sample();
        return new GraphOverview(
                name,
                graph.sequence(),
                graph.count(ElementKind.VERTEX, GraphReader.ANY_LABEL),
                graph.count(ElementKind.EDGE, GraphReader.ANY_LABEL),
                GraphListings.labelsInUse(ElementKind.VERTEX, graph),
                GraphListings.labelsInUse(ElementKind.EDGE, graph),
                GraphListings.indexes(graph.schema(), List.of(ElementKind.values())).stream()
                        .map(index -> new GraphOverview.Index(
                                index.name(),
                                index.kind(),
                                index.label(),
                                index.properties(),
                                index.unique(),
                                index.state()))
                        .toList(),
                describe(sample, graph));
    }

    private static GraphOverview.Statistics describe(GraphStatistics sample, GraphReader graph) {
        Schema schema = graph.schema();
        List<GraphOverview.Connection> connections = new ArrayList<>();
        List<GraphOverview.Degrees> degrees = new ArrayList<>();
        List<GraphOverview.Property> properties = new ArrayList<>();
        for (ElementKind kind : ElementKind.values()) {
            new TreeMap<>(sample.labels(kind)).forEach((id, sampled) -> {
                String label = schema.labels(kind).name(id);
                new TreeMap<>(sampled.properties())
                        .forEach((property, values) -> properties.add(new GraphOverview.Property(
                                GraphListings.wordFor(kind),
                                label,
                                schema.properties().name(property),
                                values.present(),
                                values.distinct())));
                for (GraphStatistics.Connection connection : sampled.connections()) {
                    String source = vertexLabel(schema, connection.source());
                    String target = vertexLabel(schema, connection.target());
                    connections.add(new GraphOverview.Connection(label, source, target, connection.edges()));
                    if (source == null && target == null) {
                        degrees.add(new GraphOverview.Degrees(
                                label, connection.bySourceDegree(), connection.byTargetDegree()));
                    }
                }
            });
        }

        return new GraphOverview.Statistics(
                sample.sequence(), !graph.hasOutgrown(sample), connections, degrees, properties);
    }

    private static @Nullable String vertexLabel(Schema schema, int label) {
        return label == GraphReader.ANY_LABEL
                ? null
                : schema.labels(ElementKind.VERTEX).name(label);
    }
}
