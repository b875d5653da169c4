package dev.pergola.storage.graph;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.VertexRecord;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Makes the changes of a staged batch in one transaction, on the writer's thread. A batch is a series of records, each
 * after its vertex ID or, for an edge, after 0. The record of a stored vertex holds what is to be added to it.
 */
public final class ImportBatch {
    /** The ID before an edge's record. The edge gets its own when it is created. */
    public static final long EDGE = 0;

    /** Stored vertices may be far larger than the changes to them. */
    private static final long MAX_CHANGED_WEIGHT = 8 << 20;

    /** For each element that could not be stored, the reason. */
    final List<String> skipped = new ArrayList<>();

    private final Transaction transaction;
    private final GraphReader graph;
    private final ImportNumbering numbering;
    private final Set<ByteBuffer> claimed = new HashSet<>();
    private long weight;

    ImportBatch(Transaction transaction, GraphReader graph, ImportNumbering numbering) {
        this.transaction = transaction;
        this.graph = graph;
        this.numbering = numbering;
    }

    public static void append(ByteWriter batch, long id, ByteWriter record) {
        batch.putNumber(id).putNumber(record.length()).putBytes(record.array(), 0, record.length());
    }

    /** Returns the part that is left for another transaction, which is mostly empty. */
    byte[] apply(byte[] batch) {
        ByteReader in = new ByteReader(batch);
        while (!in.atEnd() && weight < MAX_CHANGED_WEIGHT) {
            long id = in.getNumber();
            ElementRecord staged =
                    RecordCodec.decode(id == EDGE ? ElementKind.EDGE : ElementKind.VERTEX, id, in.getSized());
            try {
                if (staged instanceof VertexRecord vertex) {
                    put(numbering.of(vertex), numbering.isNew(id));
                } else {
                    add(numbering.of((EdgeRecord) staged));
                }
            } catch (CodedException refused) {
                switch (refused.code()) {
                    case VERTEX_NOT_FOUND, UNIQUE_VIOLATION, LIMIT_EXCEEDED, TYPE_ERROR ->
                        skipped.add((id == EDGE ? "An edge: " : "A vertex: ") + refused.getMessage());
                    default -> throw refused;
                }
            }
        }
        return Arrays.copyOfRange(batch, in.position(), batch.length);
    }

    private void put(VertexRecord given, boolean isNew) {
        VertexRecord stored = isNew ? null : transaction.currentVertex(given.id());
        VertexRecord vertex = stored == null ? given : stored.with(given.labels(), given.properties());
        if (!vertex.equals(stored)) {
            claimKeys(vertex);
            if (isNew) {
                transaction.createReservedVertex(vertex);
            } else {
                transaction.updateVertex(vertex.id(), vertex.labels(), vertex.properties());
            }
        }
    }

    private void add(EdgeRecord edge) {
        claimKeys(edge);
        transaction.createEdge(edge.label(), edge.source(), edge.target(), edge.properties());
    }

    /** Refuses one element where the commit would refuse them all. */
    private void claimKeys(ElementRecord element) {
        weight += element.properties().weight();
        for (IndexDefinition index : graph.schema().searchIndexes()) {
            if (index.state() == IndexDefinition.State.READY) {
                graph.schema().requireFit(index, element);
            }
        }
        for (IndexDefinition index : graph.schema().indexes()) {
            byte[] key = index.kind() == element.kind() && index.state() == IndexDefinition.State.READY
                    ? IndexKeys.entry(index, element)
                    : null;
            if (key != null
                    && UniqueKeys.constrains(index, element)
                    && (UniqueKeys.isTaken(graph, index, element) || !claimed.add(ByteBuffer.wrap(key)))) {
                throw new CodedException(ErrorCode.UNIQUE_VIOLATION, UniqueKeys.taken(graph.schema(), index, element));
            }
        }
    }
}
