package dev.pergola.actors;

import dev.pergola.actors.job.JobDefinition;
import dev.pergola.operations.AlgorithmJob;
import dev.pergola.operations.JobStatus;
import dev.pergola.query.algorithm.AlgorithmCall;
import dev.pergola.query.algorithm.AlgorithmKind;
import dev.pergola.query.algorithm.input.Selection;
import dev.pergola.query.algorithm.vector.Space;
import dev.pergola.query.bind.Spelling;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.StorableValues;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks requests for algorithm jobs, and starts them. */
public final class AlgorithmRequests {
    /** Each output can hold a file open, and a budget allows for only so many. */
    private static final int MAX_OUTPUTS = 12;

    private static final int MAX_WARNINGS = 10;

    private static final List<String> SHARED = List.of("vertex_labels", "edge_labels", "id_property");

    private AlgorithmRequests() {}

    public static JobStatus start(Database database, AlgorithmJob wanted, long checkpoints) {
        AlgorithmJob job = withOutputs(wanted);
        check(job);
        // The job that has this ID keeps its graph, even if that has been dropped or is no longer the default.
        JobDefinition known = database.jobs().definition(job.operationId());
        String graph = known != null && (job.graph() == null || known.graph().equalsIgnoreCase(job.graph()))
                ? known.graph()
                : resolve(database, job);
        @SuppressWarnings("unchecked") // A map stays one.
        Map<String, Object> request = (Map<String, Object>) Objects.requireNonNull(
                StorableValues.normalize(job.withGraph(graph).toMap()));
        JobDefinition definition = new JobDefinition(job.operationId(), AlgorithmSteps.KIND, graph, request);
        calls(AlgorithmJob.fromMap(request));
        return database.jobs().start(definition, checkpoints);
    }

    static List<AlgorithmCall> calls(AlgorithmJob job) {
        return job.outputs().stream()
                .map(output -> {
                    Map<String, Object> arguments = new HashMap<>(output.arguments());
                    arguments.putAll(job.selection());
                    return new AlgorithmCall(AlgorithmKind.named(output.algorithm()), arguments);
                })
                .toList();
    }

    /** The columns or properties that the job writes. */
    static List<String> written(AlgorithmJob job) {
        Stream<String> outputs = job.outputs().stream().map(AlgorithmJob.Output::name);
        return job.table() == null
                ? Stream.concat(outputs, Stream.of(job.versionProperty())).toList()
                : Stream.concat(ResultTable.KEY_COLUMNS.stream(), outputs).toList();
    }

    /** One for each of the first few labels that the graph has never had. */
    static List<String> warnings(Selection selection, Schema schema) {
        return Stream.concat(
                        warnings(selection.vertexLabels(), "vertex label", schema.labels(ElementKind.VERTEX)),
                        warnings(selection.edgeLabels(), "edge label", schema.labels(ElementKind.EDGE)))
                .limit(MAX_WARNINGS)
                .toList();
    }

    private static Stream<String> warnings(@Nullable List<String> labels, String what, NameTable known) {
        return Objects.requireNonNullElse(labels, List.<String>of()).stream()
                .filter(label -> known.find(label, false) == NameTable.UNKNOWN)
                .map(label -> Spelling.neverHad(what, label, "it matches nothing", known.names()));
    }

    private static AlgorithmJob withOutputs(AlgorithmJob job) {
        AlgorithmJob filled = job;
        for (AlgorithmJob.Output output :
                job.outputs().isEmpty() ? AlgorithmJob.STANDARD : List.<AlgorithmJob.Output>of()) {
            filled = filled.with(output.name(), output.algorithm(), output.arguments());
        }
        return filled;
    }

    private static void check(AlgorithmJob job) {
        require(
                job.operationId().matches("[A-Za-z0-9][A-Za-z0-9._:-]{0,127}"),
                "The operation ID " + Literals.show(job.operationId())
                        + " will not do. Give up to 128 letters, digits and . _ - : that begin with a letter or digit.");
        require(
                job.maxMemoryBytes() >= Space.LEAST_BUDGET,
                "A job needs at least " + Space.LEAST_BUDGET + " bytes (256 KiB) of memory. Raise maxMemoryBytes.");
        require(job.outputs().size() <= MAX_OUTPUTS, "A job has at most " + MAX_OUTPUTS + " outputs. Split it.");
        require(
                SHARED.containsAll(job.selection().keySet()),
                "A job's selection takes only " + String.join(", ", SHARED) + ".");
        for (AlgorithmJob.Output output : job.outputs()) {
            require(
                    SHARED.stream().noneMatch(output.arguments()::containsKey),
                    "All outputs of a job share " + String.join(", ", SHARED) + ". Give them in its selection, not for "
                            + output.name() + ".");
        }
        Set<String> seen = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String name : written(job)) {
            NameTable.checkName(name);
            require(seen.add(name), "The job would write " + name + " twice. Give each output a name of its own.");
        }
        if (job.table() != null) {
            NameTable.checkName(job.table());
        }
    }

    private static String resolve(Database database, AlgorithmJob job) {
        try (SourceGraph source = SourceGraph.open(database, GraphName.orDefault(job.graph()))) {
            if (job.table() == null) {
                require(
                        !source.isMapped(),
                        "The graph " + source.name() + " is mapped from tables, so it has no properties to publish to."
                                + " Publish to a table.");
                PropertyPublisher.refuseUnique(source.reader().schema(), written(job));
            } else {
                refuseMisfit(database, job, job.table());
            }
            return source.name();
        }
    }

    /** Before any work, as far as the kinds of its values are known by then. */
    private static void refuseMisfit(Database database, AlgorithmJob job, String table) {
        List<@Nullable ValueKind> ofValues = new ArrayList<>();
        job.outputs()
                .forEach(output ->
                        ofValues.add(AlgorithmKind.named(output.algorithm()).valueKind()));
        ValueKind ofIds = job.selection().containsKey("id_property") ? null : ValueKind.INTEGER;
        ResultTable.find(database, table, written(job), ResultTable.kinds(ofIds, ofValues));
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw new CodedException(ErrorCode.INVALID_ARGUMENT, problem);
        }
    }
}
