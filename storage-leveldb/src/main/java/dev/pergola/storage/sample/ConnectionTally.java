package dev.pergola.storage.sample;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.GraphStatistics;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What the sampled edges of one label connect, and the degrees that they find at their ends. */
final class ConnectionTally {
    private static final int LABELS_PER_VERTEX = 8;
    private static final int FEW_EDGES = 32;
    private static final int MAX_CONNECTIONS = 128;

    private record Ends(int source, int target) {}

    private record End(IntList labels, int degreeClass) {}

    private static final class Distributions {
        final double[] bySource = new double[Long.SIZE];
        final double[] byTarget = new double[Long.SIZE];
        double weight;
    }

    private final KeyView view;
    private final GraphReader graph;
    private final Map<Long, End> sources = new HashMap<>();
    private final Map<Long, End> targets = new HashMap<>();
    private final Map<Ends, Distributions> connections = new LinkedHashMap<>();

    ConnectionTally(KeyView view, GraphReader graph) {
        this.view = view;
        this.graph = graph;
    }

    void add(EdgeRecord edge, double weight) {
        End source = sources.computeIfAbsent(edge.source(), vertex -> end(vertex, Direction.OUT, edge.label()));
        End target = targets.computeIfAbsent(edge.target(), vertex -> end(vertex, Direction.IN, edge.label()));
        for (int from : source.labels()) {
            for (int to : target.labels()) {
                Distributions tally = connections.computeIfAbsent(new Ends(from, to), ends -> new Distributions());
                tally.bySource[source.degreeClass()] += weight;
                tally.byTarget[target.degreeClass()] += weight;
                tally.weight += weight;
            }
        }
    }

    /** The most frequent connections. */
    List<GraphStatistics.Connection> summary(double edgesPerWeight) {
        return connections.entrySet().stream()
                .sorted(Comparator.comparingDouble(entry -> -entry.getValue().weight))
                .limit(MAX_CONNECTIONS)
                .map(entry -> new GraphStatistics.Connection(
                        entry.getKey().source(),
                        entry.getKey().target(),
                        scaled(entry.getValue().bySource, edgesPerWeight),
                        scaled(entry.getValue().byTarget, edgesPerWeight)))
                .toList();
    }

    private End end(long vertex, Direction direction, int edgeLabel) {
        IntList labels = IntArrayList.of(GraphReader.ANY_LABEL);
        ElementRecord record = GraphSample.record(view, ElementKind.VERTEX, vertex);
        if (record != null) {
            record.labels().intStream().limit(LABELS_PER_VERTEX).forEach(labels::add);
        }
        long degree = Math.max(1, degree(vertex, direction, edgeLabel));
        return new End(labels, Long.SIZE - 1 - Long.numberOfLeadingZeros(degree));
    }

    /** A few keys cost far less than the page that has them. */
    private long degree(long vertex, Direction direction, int edgeLabel) {
        byte[] prefix = Keys.numbered(Keys.writer(), Keys.adjacencyFamily(direction), vertex)
                .putNumber(edgeLabel)
                .toBytes();
        int keys = view.read(prefix, Keys.afterPrefix(prefix), FEW_EDGES).size();
        return keys < FEW_EDGES ? keys : graph.adjacency(direction).degree(vertex, edgeLabel);
    }

    private static LongList scaled(double[] weights, double factor) {
        int length = weights.length;
        while (weights[length - 1] == 0) {
            length--;
        }
        return LongArrayList.toList(Arrays.stream(weights, 0, length).mapToLong(weight -> Math.round(weight * factor)));
    }
}
