package dev.pergola.differential;

import dev.pergola.naive.Graph;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.VertexFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Writes a graph as CSV files: one for each set of column types, since a column has one type. */
final class CsvCopy {
    private static final Map<Class<?>, String> TYPES = Map.of(
            Long.class,
            "long",
            Double.class,
            "double",
            String.class,
            "string",
            Boolean.class,
            "boolean",
            Instant.class,
            "datetime");

    private CsvCopy() {}

    /** The graph without what a file cannot say: vertices get a label, and keep only values of the plain types. */
    static Graph importable(Graph graph) {
        Graph plain = new Graph();
        for (Graph.Node node : graph.nodes()) {
            plain.addNode(node.labels().isEmpty() ? Set.of("C") : node.labels(), plain(node.properties()));
        }
        for (Graph.Arc arc : graph.arcs()) {
            plain.addArc(
                    plain.nodes().get(arc.source().number()),
                    arc.labels().iterator().next(),
                    plain.nodes().get(arc.target().number()),
                    plain(arc.properties()));
        }
        return plain;
    }

    private static Map<String, Object> plain(Map<String, Object> properties) {
        Map<String, Object> kept = new HashMap<>(properties);
        kept.values()
                .removeIf(value ->
                        !TYPES.containsKey(value.getClass()) || value.toString().contains("\0"));
        return kept;
    }

    static ImportRequest write(Graph graph, Path folder) throws IOException {
        Map<String, List<String>> files = new TreeMap<>();
        for (Graph.Node node : graph.nodes()) {
            Map<String, Object> properties = new HashMap<>(node.properties());
            Object id = properties.remove("id");
            add(files, "id:ID,:LABEL", id + "," + String.join(";", node.labels()), properties);
        }
        for (Graph.Arc arc : graph.arcs()) {
            String ends = arc.source().properties().get("id") + ","
                    + arc.target().properties().get("id");
            add(files, ":START_ID,:END_ID,:TYPE", ends + "," + String.join("", arc.labels()), arc.properties());
        }
        ImportRequest.Builder request = ImportRequest.builder();
        int number = 0;
        for (List<String> lines : files.values()) {
            Path file = Files.write(folder.resolve("part" + number++ + ".csv"), lines);
            if (lines.get(0).startsWith("id:ID")) {
                request.vertices(VertexFile.of(file));
            } else {
                request.edges(EdgeFile.of(file));
            }
        }
        return request.build();
    }

    private static void add(Map<String, List<String>> files, String header, String row, Map<String, Object> values) {
        Map<String, Object> samples = new TreeMap<>(values);
        Attribute.ALL.forEach(attribute -> samples.putIfAbsent(attribute.key(), attribute.pool.get(0)));
        StringBuilder columns = new StringBuilder(header);
        StringBuilder cells = new StringBuilder(row);
        new TreeMap<>(plain(samples)).forEach((key, sample) -> {
            columns.append(',').append(key).append(':').append(TYPES.get(sample.getClass()));
            Object value = values.getOrDefault(key, "");
            cells.append(',').append(values.get(key) instanceof String ? "\"" + value + "\"" : value);
        });
        files.computeIfAbsent(columns.toString(), key -> new ArrayList<>(List.of(key)))
                .add(cells.toString());
    }
}
