package dev.pergola.storage.graph;

import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import java.util.concurrent.atomic.AtomicLong;

/** Hands out element IDs before the commit. Those of a transaction that does not commit are left unused. */
final class IdAllocator {
    private final AtomicLong vertices;
    private final AtomicLong edges;

    IdAllocator(GraphHeader header) {
        vertices = new AtomicLong(header.nextVertexId());
        edges = new AtomicLong(header.nextEdgeId());
    }

    /** Skips IDs that a damaged header would have handed out again. */
    void raiseTo(GraphHeader header) {
        vertices.accumulateAndGet(header.nextVertexId(), Math::max);
        edges.accumulateAndGet(header.nextEdgeId(), Math::max);
    }

    long next(ElementKind kind) {
        return (kind == ElementKind.VERTEX ? vertices : edges).getAndIncrement();
    }
}
