package dev.pergola.storage.bulk;

import dev.pergola.storage.bulk.InputElement.NewEdge;
import dev.pergola.storage.bulk.InputElement.NewVertex;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.graph.IndexRequest;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.sort.Scratch;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Checks and counts an import's elements, and writes nothing; its subclasses go on to store them. Elements pass to
 * another thread in batches, so that the caller can parse on. Serves the thread that owns the workers.
 */
public class CheckingSink implements ElementSink, AutoCloseable {
    static final long FIRST_VERSION = 1;

    private static final int BATCH_BYTES = 256 << 10;
    private static final int MAX_WAITING_BYTES = 16 << 20;

    /** The most that a stored edge takes beside its properties. */
    private static final int EDGE_HEADER_BYTES = 24;

    private record Batch(
            CompletableFuture<?> taken,
            long bytes,
            @Nullable EdgeBatch edges) {}

    final GraphHeader before;
    final long memoryBytes;
    final Findings findings;
    final Workers workers;
    final Scratch scratch;
    final ImportSchema schema;
    final Intake intake;
    final Tally edgeKinds = new Tally();

    private final Deque<Batch> waiting = new ArrayDeque<>();
    private long waitingBytes;
    private List<NewVertex> vertices = new ArrayList<>();
    private long vertexBytes;
    private EdgeBatch edges = new EdgeBatch();
    private final ByteWriter encoded = Keys.writer();

    public CheckingSink(BulkTarget target, long memoryBytes, Findings findings, Workers workers) {
        this(target, memoryBytes, findings, workers, true);
    }

    /** @param checksKeys whether each element is checked against indexes and stored vertices as it comes */
    CheckingSink(BulkTarget target, long memoryBytes, Findings findings, Workers workers, boolean checksKeys) {
        this.before = target.before();
        this.memoryBytes = memoryBytes;
        this.findings = findings;
        this.workers = workers;
        scratch = new Scratch(target.scratch());
        schema = new ImportSchema(before.schema());
        Admission admission =
                checksKeys ? new Admission(target.graph(), schema, findings, scratch, memoryBytes / 3, workers) : null;
        intake = new Intake(before, schema, admission, findings, scratch, memoryBytes, workers);
    }

    @Override
    public final int label(ElementKind kind, String name, boolean exact) {
        return schema.label(kind, name, exact);
    }

    @Override
    public final int property(String name, boolean exact) {
        return schema.property(name, exact);
    }

    @Override
    public final void index(IndexRequest index) {
        if (hasData() && index.unique() && !schema.has(index)) {
            findings.note("The unique index " + index.name() + " is left out, since the graph has data. Create it with"
                    + " CREATE UNIQUE INDEX.");
        } else {
            intake.enforce(schema.add(index));
        }
    }

    @Override
    public final Schema stored() {
        return before.schema();
    }

    @Override
    public final boolean hasData() {
        return before.vertices().total() > 0;
    }

    @Override
    public final void add(InputElement element) {
        if (element instanceof NewVertex vertex) {
            vertices.add(vertex);
            vertexBytes += vertex.weight();
        } else if (Intake.writeProperties(element, encoded.reset(), EDGE_HEADER_BYTES, findings)) {
            edgeKinds.addProperties(((NewEdge) element).label(), element.properties());
            edges.add((NewEdge) element, encoded);
        }
        if (edges.isFull() || vertexBytes + edges.weight() >= BATCH_BYTES) {
            handOver();
        }
    }

    /** Waits until every element is checked, and throws the errors of the findings. No element may follow. */
    public final ImportCounts finishChecking() {
        handOver();
        workers.awaitAll();
        findings.throwErrors();
        intake.end();
        Schema names = schema.schema();
        return new ImportCounts(
                intake.vertexTally.total(),
                intake.storedVertices(),
                intake.edgeTally.total(),
                intake.vertexTally.byName(names.labels(ElementKind.VERTEX)),
                intake.edgeTally.byName(names.labels(ElementKind.EDGE)));
    }

    /** Stops the workers, since their files go away. */
    @Override
    public final void close() {
        workers.close();
        scratch.close();
    }

    private void handOver() {
        List<NewVertex> fullVertices = vertices;
        EdgeBatch fullEdges = edges.size == 0 ? null : edges;
        Runnable take = () -> {
            intake.accept(fullVertices);
            if (fullEdges != null) {
                intake.accept(fullEdges);
            }
        };
        long bytes = vertexBytes + edges.weight();
        Batch last = waiting.peekLast();
        waiting.add(
                new Batch(last == null ? workers.start(take) : workers.start(take, last.taken()), bytes, fullEdges));
        waitingBytes += bytes;
        vertices = new ArrayList<>(fullVertices.size());
        vertexBytes = 0;
        EdgeBatch free = fullEdges == null ? edges : null;
        while (!waiting.isEmpty()
                && (waitingBytes > Math.min(MAX_WAITING_BYTES, memoryBytes / 32)
                        || (free == null && waiting.element().taken().isDone()))) {
            Batch oldest = waiting.remove();
            workers.await(oldest.taken());
            waitingBytes -= oldest.bytes();
            free = free == null ? oldest.edges() : free;
        }
        edges = free == null ? new EdgeBatch() : free;
        edges.clear();
    }
}
