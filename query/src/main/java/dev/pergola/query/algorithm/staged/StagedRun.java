package dev.pergola.query.algorithm.staged;

import dev.pergola.query.algorithm.AlgorithmCall;
import dev.pergola.query.algorithm.Computation;
import dev.pergola.query.algorithm.VertexValues;
import dev.pergola.query.algorithm.input.Collector;
import dev.pergola.query.algorithm.input.EdgeList;
import dev.pergola.query.algorithm.input.Orientation;
import dev.pergola.query.algorithm.input.Projection;
import dev.pergola.query.algorithm.input.Selection;
import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Longs;
import dev.pergola.query.algorithm.vector.Shelf;
import dev.pergola.query.algorithm.vector.Space;
import dev.pergola.query.algorithm.vector.Workspace;
import dev.pergola.storage.access.GraphReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Collects a graph into a workspace a page at a time, and then runs algorithms on it an iteration at a time. After each
 * step, its {@link #position} and the workspace are all that another run needs to go on. Serves one thread at a time,
 * and must be closed after a step has failed.
 */
public final class StagedRun implements AutoCloseable {
    /**
     * What to run.
     *
     * @param calls at least one, all with the same selection
     * @param guarded the vertex properties to take {@link Fingerprints} of
     * @param page the vertices to collect in one step
     * @param spaces gives a fresh space for each stage and each algorithm
     */
    public record Plan(List<AlgorithmCall> calls, List<String> guarded, int page, Supplier<Space> spaces) {}

    private static final String FINGERPRINTS = "fingerprints";

    private final Plan plan;
    private final Selection selection;
    private final Workspace workspace;
    private final List<Finding> findings = new ArrayList<>();
    private Stage stage = Stage.VERTICES;
    private int vertices;
    private long edges;

    /** The next vertex whose edges are to be collected, or later the algorithm that is being computed. */
    private int next;

    // What the current stage or algorithm holds from one step to the next.
    private Space space;
    private @Nullable Shelf files;
    private @Nullable Collector collector;
    private @Nullable Computation computation;
    private long peakMemory;

    /** An empty position is the start. Throws {@code corrupt_store} if the workspace does not fit it. */
    public StagedRun(Plan plan, Path folder, Map<?, ?> position) {
        this.plan = plan;
        this.selection = plan.calls().get(0).selection();
        this.space = plan.spaces().get();
        Map<?, ?> manifest = position.get("files") instanceof Map<?, ?> listed ? listed : Map.of();
        this.workspace = new Workspace(folder, manifest, space::check);
        if (position.get("stage") instanceof String name) {
            stage = Stage.valueOf(name);
            List<?> counts = (List<?>) Objects.requireNonNull(position.get("counts"));
            vertices = (int) (long) (Long) counts.get(0);
            edges = (Long) counts.get(1);
            next = (int) (long) (Long) counts.get(2);
            ((List<?>) Objects.requireNonNull(position.get("findings")))
                    .forEach(stored -> findings.add(Finding.read((List<?>) stored)));
        }
    }

    /** JSON values. */
    public Map<String, Object> position() {
        return Map.of(
                "stage", stage.name(),
                "counts", List.of((long) vertices, edges, (long) next),
                "findings", findings.stream().map(Finding::stored).toList(),
                "files", workspace.manifest());
    }

    public Stage stage() {
        return stage;
    }

    /** The vertices whose edges have been collected, or later the algorithms that are finished. */
    public int doneInStage() {
        return next;
    }

    public int vertices() {
        return vertices;
    }

    public long edges() {
        return edges;
    }

    /** One for each algorithm that has begun. */
    public List<Finding> findings() {
        return List.copyOf(findings);
    }

    public long bytesOnDisk() {
        return workspace.bytes();
    }

    /** The most that its spaces have held. */
    public long peakMemory() {
        peakMemory = Math.max(peakMemory, Math.max(space.takePeakBytes(), space.bytesHeld()));
        return peakMemory;
    }

    /** A step while the stage {@linkplain Stage#readsTheGraph reads the graph}. All steps get the same reader. */
    public void collect(GraphReader graph) {
        if (files == null || collector == null) {
            workspace.sweep();
            files = stage == Stage.NAMES ? workspace.forReading(space) : workspace.forWriting(space);
            collector = new Collector(graph, selection, files, (count, most) -> {});
        }
        if (stage == Stage.VERTICES) {
            boolean all = collector.collectVertices(plan.page());
            workspace.seal(files);
            if (all) {
                vertices = collector.vertices().count();
                enter(selection.idProperty() == null ? Stage.EDGES : Stage.NAMES);
            }
        } else if (stage == Stage.NAMES) {
            Shelf names = new Shelf(space);
            collector.collectNames(names);
            workspace.saveAll(names);
            enter(Stage.EDGES);
        } else {
            collectEdges(graph, collector, files);
        }
    }

    /** A step of the stage {@link Stage#COMPUTING}. */
    public void compute() {
        workspace.sweep();
        Finding before = next < findings.size() ? findings.remove(next) : null;
        if (computation == null) {
            Shelf stored = workspace.forReading(space);
            computation = new Computation(plan.calls().get(next), new Projection(stored, selection));
            if (before != null) {
                computation.restore(stored.longs(before.file(next), Access.SEQUENTIAL), before.iterations());
                stored.drop(before.file(next));
            }
        }
        computation.iterate();
        VertexValues values = computation.values();
        Finding after = new Finding(computation.iterations(), computation.converged(), values.meaning());
        findings.add(after);
        workspace.save(after.file(next), values.bits(), space);
        if (before != null) {
            workspace.forget(before.file(next));
        }
        if (computation.isFinished()) {
            enter(++next < plan.calls().size() ? Stage.COMPUTING : Stage.COMPUTED);
        }
    }

    /** For the stage {@link Stage#COMPUTED}. They are valid until this run is closed. */
    public Findings open() {
        Shelf stored = workspace.forReading(space);
        Projection graph = new Projection(stored, selection);
        List<VertexValues> values = IntStream.range(0, findings.size())
                .mapToObj(call -> new VertexValues(
                        graph,
                        stored.longs(findings.get(call).file(call), Access.SEQUENTIAL),
                        findings.get(call).meaning()))
                .toList();
        return new Findings(graph, values, stored.longs(FINGERPRINTS, Access.SEQUENTIAL));
    }

    @Override
    public void close() {
        space.close();
    }

    private void collectEdges(GraphReader graph, Collector from, Shelf into) {
        int until = (int) Math.min(vertices, (long) next + plan.page());
        for (AlgorithmCall call : plan.calls()) {
            for (EdgeList list : call.reads()) {
                edges = from.collectEdges(list, next, until) / (list.orientation() == Orientation.BOTH ? 2 : 1);
            }
        }
        if (!plan.guarded().isEmpty()) {
            Fingerprints fingerprints = new Fingerprints(graph.schema(), plan.guarded());
            Longs taken = into.longs(FINGERPRINTS, Access.SEQUENTIAL);
            for (int vertex = next; vertex < until; vertex++) {
                taken.append(fingerprints.of(graph, from.vertices().id(vertex)));
            }
        }
        workspace.seal(into);
        next = until;
        if (until == vertices) {
            next = 0;
            enter(Stage.COMPUTING);
        }
    }

    private void enter(Stage following) {
        peakMemory();
        stage = following;
        files = null;
        collector = null;
        computation = null;
        space.close();
        space = plan.spaces().get();
    }
}
