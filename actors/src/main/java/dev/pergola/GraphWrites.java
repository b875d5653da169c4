package dev.pergola;

import dev.pergola.storage.model.ChangeCounts;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.Vertex;
import dev.pergola.write.Batch;
import dev.pergola.write.Patch;
import dev.pergola.write.Ref;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * The typed writes of one graph. Each single write is a {@link Batch} of one, whose methods say what it does. IDs are
 * element IDs. If an element is not at its expected version, the write fails with {@code version_conflict}.
 */
public interface GraphWrites {
    default BatchResult apply(Batch batch) {
        return apply(batch, QueryOptions.DEFAULT);
    }

    /** Makes all of the batch's writes, or none. Outside a transaction, the options may give it a request ID. */
    BatchResult apply(Batch batch, QueryOptions options);

    default CompletionStage<BatchResult> applyAsync(Batch batch) {
        return applyAsync(batch, QueryOptions.DEFAULT);
    }

    /** {@link #apply} without blocking. A commit that has begun takes effect even if the future is cancelled. */
    CompletionStage<BatchResult> applyAsync(Batch batch, QueryOptions options);

    default Vertex createVertex(String label, Map<String, ?> properties) {
        return vertexOf(batch -> batch.createVertex(label, properties));
    }

    default Vertex createVertex(List<String> labels, Map<String, ?> properties) {
        return vertexOf(batch -> batch.createVertex(labels, properties));
    }

    default Edge createEdge(long source, String label, long target, Map<String, ?> properties) {
        return edgeOf(batch -> batch.createEdge(Ref.of(source), label, Ref.of(target), properties));
    }

    default Vertex upsertVertex(String label, Map<String, ?> key, Map<String, ?> properties) {
        return vertexOf(batch -> batch.upsertVertex(label, key, properties));
    }

    default Edge upsertEdge(long source, String label, long target, Map<String, ?> key, Map<String, ?> properties) {
        return edgeOf(batch -> batch.upsertEdge(Ref.of(source), label, Ref.of(target), key, properties));
    }

    default Vertex updateVertex(long id, Patch patch) {
        return vertexOf(batch -> batch.updateVertex(Ref.of(id), patch));
    }

    default Vertex updateVertex(long id, long expectedVersion, Patch patch) {
        return vertexOf(batch -> batch.updateVertex(Ref.of(id, expectedVersion), patch));
    }

    default Edge updateEdge(long id, Patch patch) {
        return edgeOf(batch -> batch.updateEdge(Ref.of(id), patch));
    }

    default Edge updateEdge(long id, long expectedVersion, Patch patch) {
        return edgeOf(batch -> batch.updateEdge(Ref.of(id, expectedVersion), patch));
    }

    default ChangeCounts deleteVertex(long id) {
        return changesOf(batch -> batch.deleteVertex(Ref.of(id)));
    }

    default ChangeCounts deleteVertex(long id, long expectedVersion) {
        return changesOf(batch -> batch.deleteVertex(Ref.of(id, expectedVersion)));
    }

    default ChangeCounts detachDeleteVertex(long id) {
        return changesOf(batch -> batch.detachDeleteVertex(Ref.of(id)));
    }

    default ChangeCounts detachDeleteVertex(long id, long expectedVersion) {
        return changesOf(batch -> batch.detachDeleteVertex(Ref.of(id, expectedVersion)));
    }

    default ChangeCounts deleteEdge(long id) {
        return changesOf(batch -> batch.deleteEdge(Ref.of(id)));
    }

    default ChangeCounts deleteEdge(long id, long expectedVersion) {
        return changesOf(batch -> batch.deleteEdge(Ref.of(id, expectedVersion)));
    }

    private Vertex vertexOf(Function<Batch, Ref> write) {
        Batch batch = new Batch().returningElements();
        Ref vertex = write.apply(batch);
        return apply(batch).vertex(vertex);
    }

    private Edge edgeOf(Function<Batch, Ref> write) {
        Batch batch = new Batch().returningElements();
        Ref edge = write.apply(batch);
        return apply(batch).edge(edge);
    }

    private ChangeCounts changesOf(Consumer<Batch> write) {
        Batch batch = new Batch();
        write.accept(batch);
        return apply(batch).changes();
    }
}
