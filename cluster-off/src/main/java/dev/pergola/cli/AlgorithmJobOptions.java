package dev.pergola.cli;

import dev.pergola.operations.AlgorithmJob;
import dev.pergola.query.format.JsonValueReader;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** What {@code pergola jobs start} computes, and where it publishes that. */
final class AlgorithmJobOptions {
    @Option(names = "--graph", paramLabel = "G", description = "The graph, if the database has several.")
    @Nullable
    String graph;

    @Option(
            names = "--table",
            paramLabel = "T",
            description = "Publish to this table, which is created if it is missing.")
    @Nullable
    String table;

    @Option(names = "--properties", description = "Publish to properties of the vertices.")
    boolean properties;

    @Option(
            names = "--run",
            paramLabel = "[NAME=]ALGORITHM",
            description = "An algorithm, and the column or property for it. May repeat. Without any: weak components,"
                    + " PageRank, degrees and label propagation.")
    List<String> outputs = new ArrayList<>();

    @Option(
            names = "--arg",
            paramLabel = "[NAME.]ARGUMENT=VALUE",
            description = "An argument of one output, or vertex_labels, edge_labels or id_property for all: JSON if it"
                    + " parses as JSON, else text. May repeat.")
    Map<String, String> arguments = new LinkedHashMap<>();

    @Option(
            names = "--version-property",
            paramLabel = "NAME",
            description = "Gets ID@SEQUENCE; result_version by default.")
    @Nullable
    String versionProperty;

    @Option(
            names = "--memory",
            paramLabel = "SIZE",
            converter = Units.Bytes.class,
            description = "The job's budget: at least 256KiB, and 256MiB by default.")
    @Nullable
    Long memory;

    AlgorithmJob toJob(String id, CommandSpec spec) {
        if (properties == (table != null)) {
            throw new ParameterException(spec.commandLine(), "start needs either --table T or --properties.");
        }
        AlgorithmJob job =
                (table == null ? AlgorithmJob.toProperties(id) : AlgorithmJob.toTable(id, table)).withGraph(graph);
        Map<String, Map<String, Object>> byOutput = new HashMap<>();
        Map<String, Object> selection = new HashMap<>();
        arguments.forEach((key, text) -> {
            int dot = key.lastIndexOf('.');
            Object value = JsonValueReader.TAGGED.readOrText(text, "--arg " + key);
            if (value != null) {
                (dot < 0 ? selection : byOutput.computeIfAbsent(key.substring(0, dot), name -> new HashMap<>()))
                        .put(key.substring(dot + 1), value);
            }
        });
        for (AlgorithmJob.Output output : outputs.isEmpty() ? AlgorithmJob.STANDARD : named()) {
            Map<String, Object> own = new HashMap<>(output.arguments());
            own.putAll(byOutput.getOrDefault(output.name(), Map.of()));
            byOutput.remove(output.name());
            job = job.with(output.name(), output.algorithm(), own);
        }
        if (!byOutput.isEmpty()) {
            throw new ParameterException(
                    spec.commandLine(),
                    "--arg names " + String.join(", ", byOutput.keySet()) + ", which no --run does.");
        }
        job = versionProperty == null ? job : job.withVersionProperty(versionProperty);
        return (memory == null ? job : job.withMaxMemoryBytes(memory)).withSelection(selection);
    }

    private List<AlgorithmJob.Output> named() {
        return outputs.stream()
                .map(text -> {
                    int equals = text.lastIndexOf('=');
                    String algorithm = text.substring(equals + 1);
                    return new AlgorithmJob.Output(
                            equals < 0 ? algorithm : text.substring(0, equals), algorithm, Map.of());
                })
                .toList();
    }
}
