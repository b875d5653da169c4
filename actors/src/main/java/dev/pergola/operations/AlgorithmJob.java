package dev.pergola.operations;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Literals;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A request for algorithms on one snapshot of a graph. Begin with {@link #toTable} or {@link #toProperties}. It is
 * checked when it is started.
 *
 * @param operationId the job's ID: up to 128 letters, digits and {@code . _ - :}
 * @param graph null for the default graph
 * @param outputs what to compute; if there are none, {@link #STANDARD}
 * @param selection the arguments that all outputs share: {@code vertex_labels}, {@code edge_labels}, {@code id_property}
 * @param table the table to publish to, which is created if it is missing; null to publish to the vertices
 * @param versionProperty for publishing to the vertices, the property that gets {@code operation@sequence}
 * @param maxMemoryBytes at least 256 KiB
 */
public record AlgorithmJob(
        String operationId,
        @Nullable String graph,
        List<Output> outputs,
        Map<String, Object> selection,
        @Nullable String table,
        String versionProperty,
        long maxMemoryBytes) {
    /**
     * One algorithm, and the column or property that gets its values.
     *
     * @param arguments as for {@code CALL}; a vertex is given by its element ID, or by its {@code id_property}
     */
    public record Output(String name, String algorithm, Map<String, Object> arguments) {
        public Output {
            arguments = Map.copyOf(arguments);
        }
    }

    public static final List<Output> STANDARD = List.of(
            new Output("component_id", "weak_components", Map.of()),
            new Output("page_rank", "pagerank", Map.of()),
            new Output("in_degree", "degree", Map.of("direction", "in")),
            new Output("out_degree", "degree", Map.of("direction", "out")),
            new Output("total_degree", "degree", Map.of("direction", "both")),
            new Output("community_id", "label_propagation", Map.of()));

    private static final long DEFAULT_MEMORY = 256L << 20;
    private static final String DEFAULT_VERSION_PROPERTY = "result_version";

    public AlgorithmJob {
        outputs = List.copyOf(outputs);
        selection = Map.copyOf(selection);
    }

    public static AlgorithmJob toTable(String operationId, String table) {
        return new AlgorithmJob(
                operationId, null, List.of(), Map.of(), table, DEFAULT_VERSION_PROPERTY, DEFAULT_MEMORY);
    }

    public static AlgorithmJob toProperties(String operationId) {
        return new AlgorithmJob(operationId, null, List.of(), Map.of(), null, DEFAULT_VERSION_PROPERTY, DEFAULT_MEMORY);
    }

    public AlgorithmJob withGraph(@Nullable String name) {
        return new AlgorithmJob(operationId, name, outputs, selection, table, versionProperty, maxMemoryBytes);
    }

    /** Adds an output. */
    public AlgorithmJob with(String name, String algorithm, Map<String, ?> arguments) {
        List<Output> more = new ArrayList<>(outputs);
        more.add(new Output(name, algorithm, Map.copyOf(arguments)));
        return new AlgorithmJob(operationId, graph, more, selection, table, versionProperty, maxMemoryBytes);
    }

    public AlgorithmJob withSelection(Map<String, ?> arguments) {
        return new AlgorithmJob(
                operationId, graph, outputs, Map.copyOf(arguments), table, versionProperty, maxMemoryBytes);
    }

    public AlgorithmJob withVersionProperty(String name) {
        return new AlgorithmJob(operationId, graph, outputs, selection, table, name, maxMemoryBytes);
    }

    public AlgorithmJob withMaxMemoryBytes(long bytes) {
        return new AlgorithmJob(operationId, graph, outputs, selection, table, versionProperty, bytes);
    }

    /** The request as JSON values, under the names of its parts. */
    public Map<String, Object> toMap() {
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("operationId", operationId);
        if (graph != null) {
            map.put("graph", graph);
        }
        map.put(
                "outputs",
                outputs.stream()
                        .map(output -> Map.of(
                                "name", output.name, "algorithm", output.algorithm, "arguments", output.arguments))
                        .toList());
        map.put("selection", selection);
        if (table != null) {
            map.put("table", table);
        }
        map.put("versionProperty", versionProperty);
        map.put("maxMemoryBytes", maxMemoryBytes);
        return map;
    }

    /** The inverse of {@link #toMap}. Only the operation ID is required, and an output's name defaults to its algorithm. */
    public static AlgorithmJob fromMap(Map<?, ?> map) {
        List<Output> outputs = new ArrayList<>();
        for (Object item : field(map, "outputs", List.class, List.of())) {
            if (!(item instanceof Map<?, ?> output)) {
                throw misfit("outputs", item);
            }
            String algorithm = field(output, "algorithm", String.class, "");
            outputs.add(new Output(
                    field(output, "name", String.class, algorithm), algorithm, arguments(output, "arguments")));
        }
        return new AlgorithmJob(
                field(map, "operationId", String.class, ""),
                map.get("graph") == null ? null : field(map, "graph", String.class, ""),
                outputs,
                arguments(map, "selection"),
                map.get("table") == null ? null : field(map, "table", String.class, ""),
                field(map, "versionProperty", String.class, DEFAULT_VERSION_PROPERTY),
                field(map, "maxMemoryBytes", Long.class, DEFAULT_MEMORY));
    }

    private static Map<String, Object> arguments(Map<?, ?> map, String name) {
        Map<?, ?> given = field(map, name, Map.class, Map.of());
        Map<String, Object> arguments = new LinkedHashMap<>();
        given.forEach((key, value) -> {
            if (value != null) {
                arguments.put(String.valueOf(key), value);
            }
        });
        return arguments;
    }

    private static <T> T field(Map<?, ?> map, String name, Class<T> type, T otherwise) {
        Object value = map.get(name);
        if (value != null && !type.isInstance(value)) {
            throw misfit(name, value);
        }
        return value == null ? otherwise : type.cast(value);
    }

    private static CodedException misfit(String name, @Nullable Object value) {
        return new CodedException(
                ErrorCode.INVALID_ARGUMENT,
                "The job's " + name + " cannot be " + Literals.show(value) + ". Check its type.");
    }
}
