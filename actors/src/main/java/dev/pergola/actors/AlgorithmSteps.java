package dev.pergola.actors;

import dev.pergola.actors.job.Checkpoint;
import dev.pergola.actors.job.JobDefinition;
import dev.pergola.actors.job.JobSteps;
import dev.pergola.operations.AlgorithmJob;
import dev.pergola.operations.Progress;
import dev.pergola.query.algorithm.AlgorithmCall;
import dev.pergola.query.algorithm.staged.Finding;
import dev.pergola.query.algorithm.staged.Stage;
import dev.pergola.query.algorithm.staged.StagedRun;
import dev.pergola.query.algorithm.vector.Space;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.span.LoadWatch;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An algorithm job: a {@link StagedRun} on one snapshot, and then its values in batches. */
final class AlgorithmSteps implements JobSteps {
    static final String KIND = "algorithms";

    /** A quarter of the budget is for a batch, at about this much for each vertex. */
    private static final int BYTES_PER_PUBLISHED_VERTEX = 1024;

    private static final int BUDGET_PER_PAGE_VERTEX = 64;
    private static final int MAX_PAGE = 65_536;

    private final Database database;
    private final AlgorithmJob job;
    private final GraphName graph;
    private final List<AlgorithmCall> calls;
    private final Path workspace;
    private @Nullable StagedRun run;
    private @Nullable SourceGraph source;
    private @Nullable OpenGraph target;
    private @Nullable Publisher publisher;

    // The checkpoint that is being worked from, and then the next one.
    private long generation;
    private long sequence;
    private long handled;
    private long published;
    private long spillBytes;
    private long peakMemory;
    private List<?> warnings = List.of();

    AlgorithmSteps(Database database, JobDefinition definition, Path workspace) {
        this.database = database;
        this.job = AlgorithmJob.fromMap(definition.request());
        this.graph = new GraphName(definition.graph(), true);
        this.calls = AlgorithmRequests.calls(job);
        this.workspace = workspace;
    }

    @Override
    public Checkpoint step(Checkpoint from, Control control) {
        StagedRun current = run == null ? open(from, control) : run;
        boolean last = false;
        if (current.stage().readsTheGraph()) {
            collect(current, from.position().isEmpty(), control);
        } else if (current.stage() == Stage.COMPUTING) {
            current.compute();
        } else {
            publish(current, control);
            last = handled == current.vertices();
        }
        spillBytes = Math.max(spillBytes, current.bytesOnDisk());
        peakMemory = Math.max(peakMemory, current.peakMemory());
        Map<String, Object> position = Map.of("run", current.position(), "generation", generation);
        return new Checkpoint(
                last ? "complete" : stageOf(current),
                last ? 1 : fractionOf(current),
                last ? Map.of() : position,
                result(current),
                last);
    }

    @Override
    public void close() {
        if (source != null) {
            source.close();
        }
        if (target != null) {
            target.leave();
        }
        if (run != null) {
            run.close();
        }
    }

    private StagedRun open(Checkpoint from, Control control) {
        Map<String, Object> result = from.result();
        generation = (Long) from.position().getOrDefault("generation", 0L);
        sequence = (Long) result.getOrDefault("sourceSequence", 0L);
        published = (Long) result.getOrDefault("published", 0L);
        handled = published + (Long) result.getOrDefault("skipped", 0L);
        spillBytes = (Long) result.getOrDefault("spillBytes", 0L);
        peakMemory = (Long) result.getOrDefault("peakMemoryBytes", 0L);
        warnings = (List<?>) result.getOrDefault("warnings", List.of());
        long budget = job.maxMemoryBytes();
        // One core is left to queries and commits, and so is half of the memory that they share.
        int threads = Math.max(1, Runtime.getRuntime().availableProcessors() - 1);
        long forVectors = Math.max(
                Space.LEAST_BYTES,
                Math.min(budget - (long) batch() * BYTES_PER_PUBLISHED_VERTEX, MemoryPool.PROCESS.capacity() / 2));
        StagedRun.Plan plan = new StagedRun.Plan(
                calls,
                job.table() == null ? AlgorithmRequests.written(job) : List.of(),
                (int) Math.min(MAX_PAGE, budget / BUDGET_PER_PAGE_VERTEX),
                () -> new Space(
                        forVectors,
                        threads,
                        MemoryPool.PROCESS,
                        database.folder().scratch(),
                        control::checkCancelled));
        run = new StagedRun(plan, workspace, (Map<?, ?>) from.position().getOrDefault("run", Map.of()));
        return run;
    }

    private void collect(StagedRun current, boolean first, Control control) {
        if (source == null) {
            source = SourceGraph.open(database, graph);
            if (first) {
                generation = source.generation();
                sequence = source.snapshot().sequence();
                warnings = AlgorithmRequests.warnings(
                        calls.get(0).selection(), source.reader().schema());
            } else if (source.generation() != generation || source.snapshot().sequence() != sequence) {
                throw changed("has changed since the job began to collect it at commit " + sequence);
            }
        }
        Runnable outerWatch = LoadWatch.swap(control::checkCancelled);
        try {
            current.collect(source.reader());
        } finally {
            LoadWatch.swap(outerWatch);
        }
        if (!current.stage().readsTheGraph()) {
            source.close();
            source = null;
        }
    }

    private void publish(StagedRun current, Control control) {
        if (publisher == null) {
            List<String> names = AlgorithmRequests.written(job);
            publisher = job.table() != null
                    ? new TablePublisher(database, current.open(), job.table(), names, job.operationId(), sequence)
                    : new PropertyPublisher(
                            database,
                            enterTarget(),
                            current.open(),
                            names,
                            version(),
                            (long) batch() * BYTES_PER_PUBLISHED_VERTEX);
        }
        long until = Math.min(current.vertices(), handled + batch());
        Publisher.Handled batch = publisher.publish((int) handled, (int) until, control);
        published += batch.written();
        handled = batch.until();
    }

    /** Another graph of the same name would have other vertices under the same IDs. */
    private OpenGraph enterTarget() {
        try (SourceGraph now = SourceGraph.open(database, graph)) {
            if (now.generation() != generation) {
                throw changed("has been replaced since the job collected it");
            }
            now.keyspace().enter();
            target = now.keyspace();
            return now.keyspace();
        }
    }

    private int batch() {
        return (int) Math.min(Publisher.MAX_BATCH, job.maxMemoryBytes() / 4 / BYTES_PER_PUBLISHED_VERTEX);
    }

    private String version() {
        return job.operationId() + "@" + sequence;
    }

    private CodedException changed(String how) {
        return new CodedException(
                ErrorCode.SOURCE_CHANGED,
                "The graph " + graph.text() + " " + how + ", and a job never mixes two versions. Remove the job "
                        + job.operationId() + ", and start it again.");
    }

    private String stageOf(StagedRun current) {
        return switch (current.stage()) {
            case VERTICES, NAMES -> "collecting vertices";
            case EDGES -> "collecting edges";
            case COMPUTING ->
                "computing " + job.outputs().get(current.doneInStage()).name();
            case COMPUTED -> "publishing";
        };
    }

    private double fractionOf(StagedRun current) {
        int done = current.doneInStage();
        double vertices = Math.max(1, current.vertices());
        return switch (current.stage()) {
            case VERTICES, NAMES -> Progress.UNKNOWN;
            case EDGES -> done / vertices;
            case COMPUTING ->
                done < current.findings().size()
                        ? current.findings().get(done).iterations()
                                / (double) calls.get(done).iterations()
                        : 0;
            case COMPUTED -> handled / vertices;
        };
    }

    private Map<String, Object> result(StagedRun current) {
        Map<String, Object> outputs = new LinkedHashMap<>();
        for (Finding finding : current.findings()) {
            AlgorithmJob.Output output = job.outputs().get(outputs.size());
            Map<String, Object> ending = new LinkedHashMap<>();
            ending.put("iterations", (long) finding.iterations());
            ending.put("converged", finding.converged());
            outputs.put(output.name(), ending);
        }
        Map<String, Object> result = new LinkedHashMap<>();
        result.put("version", version());
        result.put("sourceSequence", sequence);
        result.put("vertices", (long) current.vertices());
        result.put("edges", current.edges());
        result.put("outputs", outputs);
        result.put("published", published);
        result.put("skipped", handled - published);
        result.put("maxMemoryBytes", job.maxMemoryBytes());
        result.put("peakMemoryBytes", peakMemory);
        result.put("spillBytes", spillBytes);
        if (!warnings.isEmpty()) {
            result.put("warnings", warnings);
        }
        return result;
    }
}
