package dev.pergola.storage.bulk;

import dev.pergola.storage.keyspace.SortedLoad;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.DoubleConsumer;

/**
 * Builds a graph from elements in any order. Vertices are numbered as they come, and edges by source, label and target.
 * Elements pass to another thread in batches, so that the caller can parse on. Serves the thread that owns the workers.
 */
public final class BulkLoader implements ElementSink, AutoCloseable {
    static final long FIRST_VERSION = 1;

    private static final int BATCH_BYTES = 256 << 10;
    private static final int MAX_WAITING_BYTES = 16 << 20;

    private record Batch(CompletableFuture<?> taken, long bytes) {}

    private final BulkTarget target;
    private final GraphHeader before;
    private final long memoryBytes;
    private final Findings findings;
    private final Workers workers;
    private final Scratch scratch;
    private final Intake intake;
    private final Names vertexLabels;
    private final Names edgeLabels;
    private final Names properties;
    private final Deque<Batch> waiting = new ArrayDeque<>();
    private long waitingBytes;
    private List<InputElement> batch = new ArrayList<>();
    private long batchBytes;

    public BulkLoader(BulkTarget target, long memoryBytes, Findings findings, Workers workers) {
        this.target = target;
        this.before = target.before();
        this.memoryBytes = memoryBytes;
        this.findings = findings;
        this.workers = workers;
        scratch = new Scratch(target.scratch());
        intake = new Intake(before, findings, scratch, memoryBytes, workers);
        vertexLabels = new Names(before.schema().labels(ElementKind.VERTEX));
        edgeLabels = new Names(before.schema().labels(ElementKind.EDGE));
        properties = new Names(before.schema().properties());
    }

    @Override
    public int label(ElementKind kind, String name, boolean exact) {
        return (kind == ElementKind.VERTEX ? vertexLabels : edgeLabels).idOf(name, exact);
    }

    @Override
    public int property(String name, boolean exact) {
        return properties.idOf(name, exact);
    }

    @Override
    public void add(InputElement element) {
        batch.add(element);
        batchBytes += element.weight();
        if (batchBytes >= BATCH_BYTES) {
            handOver();
        }
    }

    /**
     * Writes the graph, durably, unless the findings hold an error: that is thrown.
     *
     * @param progress hears the part that is written, from any thread
     */
    public GraphHeader finish(DoubleConsumer progress) {
        handOver();
        workers.awaitAll();
        findings.throwErrors();
        intake.end();
        GraphHeader header = header();
        try (SortedLoad load = target.generation().load()) {
            target.carryOver(load);
            new GenerationWriter(load, header, before, findings, workers, scratch, memoryBytes, progress)
                    .write(intake.vertices, intake.edges);
        }
        return header;
    }

    /** Stops the workers, since their files go away. */
    @Override
    public void close() {
        workers.close();
        scratch.close();
    }

    private void handOver() {
        List<InputElement> full = batch;
        Runnable take = () -> intake.accept(full);
        Batch last = waiting.peekLast();
        waiting.add(new Batch(last == null ? workers.start(take) : workers.start(take, last.taken()), batchBytes));
        waitingBytes += batchBytes;
        batch = new ArrayList<>(full.size());
        batchBytes = 0;
        while (waitingBytes > Math.min(MAX_WAITING_BYTES, memoryBytes / 16)) {
            Batch oldest = waiting.remove();
            workers.await(oldest.taken());
            waitingBytes -= oldest.bytes();
        }
    }

    private GraphHeader header() {
        int propertyCount = properties.all().size();
        Schema schema = before.schema()
                .withLabels(ElementKind.VERTEX, vertexLabels.all())
                .withLabels(ElementKind.EDGE, edgeLabels.all())
                .withProperties(properties.all())
                .withKindsHeld(ElementKind.VERTEX, intake.vertexTally.kindsHeld(propertyCount))
                .withKindsHeld(ElementKind.EDGE, intake.edgeTally.kindsHeld(propertyCount));
        for (IndexDefinition index : schema.indexes()) {
            if (index.state() != IndexDefinition.State.READY) {
                schema = schema.withoutIndex(index.id());
            }
        }
        for (Intake.IdIndex wanted : intake.idIndexes) {
            schema = withUniqueIndex(schema, wanted.label(), wanted.property());
        }
        return new GraphHeader(
                target.geometry(),
                schema,
                before.sequence() + 1,
                before.nextVertexId() + intake.vertexTally.total(),
                before.nextEdgeId() + intake.edgeTally.total(),
                intake.vertexTally.counts(vertexLabels.all().size()),
                intake.edgeTally.counts(edgeLabels.all().size()));
    }

    private static Schema withUniqueIndex(Schema schema, int label, int property) {
        IntList key = IntList.of(property);
        if (schema.indexes().stream()
                .anyMatch(index -> index.unique()
                        && index.kind() == ElementKind.VERTEX
                        && index.label() == label
                        && index.properties().equals(key))) {
            return schema;
        }
        String stem = (schema.labels(ElementKind.VERTEX).name(label) + "_"
                        + schema.properties().name(property))
                .toLowerCase(Locale.ROOT);
        String name = stem;
        for (int suffix = 2; schema.index(name) != null; suffix++) {
            name = stem + "_" + suffix;
        }
        return schema.withIndex(new IndexDefinition(
                schema.nextIndexId(), name, ElementKind.VERTEX, label, key, true, IndexDefinition.State.READY));
    }
}
