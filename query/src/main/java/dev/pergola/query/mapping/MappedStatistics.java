package dev.pergola.query.mapping;

import static dev.pergola.storage.access.GraphReader.ANY_LABEL;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.GraphStatistics.Connection;
import dev.pergola.storage.model.GraphStatistics.Label;
import dev.pergola.storage.model.GraphStatistics.Property;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns the tables' sample into the graph's. What an edge label connects is known from the mapping itself. */
record MappedStatistics(Mapping mapping, GraphReader tables) {
    static GraphStatistics of(Mapping mapping, GraphReader tables) {
        MappedStatistics statistics = new MappedStatistics(mapping, tables);
        return new GraphStatistics(
                tables.statistics().sequence(),
                tables.statistics().elements(),
                statistics.labels(ElementKind.VERTEX),
                statistics.labels(ElementKind.EDGE));
    }

    private Map<Integer, Label> labels(ElementKind kind) {
        Map<Integer, Label> labels = new HashMap<>();
        for (int label = 0; label < mapping.schema().labels(kind).size(); label++) {
            List<Elements> members = mapping.tablesWith(kind, label);
            if (!members.isEmpty()) {
                long count = members.stream().mapToLong(this::rows).sum();
                Elements largest = members.stream()
                        .max(Comparator.comparingLong(this::rows))
                        .orElseThrow();
                List<Connection> connections = kind == ElementKind.EDGE ? connections(label) : List.of();
                labels.put(label, new Label(count, properties(largest, count), connections));
            }
        }
        return labels;
    }

    /** One table stands for all the elements with its label. */
    private Map<Integer, Property> properties(Elements table, long count) {
        Label sampled = tables.statistics().of(ElementKind.VERTEX, table.table.label());
        Map<Integer, Property> properties = new HashMap<>();
        for (int id : table.exposed()) {
            Property column = sampled == null ? null : sampled.properties().get(table.columnOf(id));
            if (sampled != null && column != null) {
                double scale = (double) count / Math.max(1, sampled.count());
                long present = Math.round(column.present() * scale);
                long distinct = column.distinct() >= column.present() ? present : column.distinct();
                properties.put(id, new Property(present, distinct, column.quantiles()));
            }
        }
        return properties;
    }

    private List<Connection> connections(int label) {
        Map<IntList, Connection> connections = new LinkedHashMap<>();
        for (Link link : mapping.links(Direction.OUT)) {
            for (int source : link.fits(label) ? labelsAt(link.near()) : IntList.of()) {
                for (int target : labelsAt(link.far())) {
                    Connection connection = connections.computeIfAbsent(
                            IntList.of(source, target),
                            ends -> new Connection(source, target, new LongArrayList(), new LongArrayList()));
                    addRows(link.near(), connection.bySourceDegree());
                    addRows(link.far(), connection.byTargetDegree());
                }
            }
        }
        return List.copyOf(connections.values());
    }

    private static IntList labelsAt(End end) {
        IntList labels = new IntArrayList(end.vertices.labels);
        labels.add(ANY_LABEL);
        return labels;
    }

    /** Takes each vertex to have the mean degree. */
    private void addRows(End end, LongList byDegree) {
        long edges = rows(end.edges);
        int degreeClass = Long.SIZE - 1 - Long.numberOfLeadingZeros(Math.max(1, edges / rows(end.vertices)));
        byDegree.size(Math.max(byDegree.size(), degreeClass + 1));
        byDegree.set(degreeClass, byDegree.getLong(degreeClass) + edges);
    }

    private long rows(Elements table) {
        return Math.max(1, tables.estimate(ElementKind.VERTEX, table.table.label()));
    }
}
