package dev.pergola.storage.graph;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.model.ElementKind;
import java.util.concurrent.atomic.AtomicLong;

/** Hands out element IDs before the commit. Those of a transaction that does not commit are left unused. */
final class IdAllocator {
    private final AtomicLong vertices;
    private final AtomicLong edges;

    IdAllocator(Snapshot snapshot) {
        vertices = new AtomicLong(firstFree(snapshot, ElementKind.VERTEX));
        edges = new AtomicLong(firstFree(snapshot, ElementKind.EDGE));
    }

    /** In a sound graph no record lies at or past the header's mark. In a damaged one, none may be overwritten. */
    private static long firstFree(Snapshot snapshot, ElementKind kind) {
        long next = snapshot.header().nextId(kind);
        for (KeyValue record : snapshot.view().scan(Keys.record(kind, next), Keys.record(kind, Long.MAX_VALUE))) {
            next = Keys.numberOf(record.key()) + 1;
        }
        return next;
    }

    long next(ElementKind kind) {
        return (kind == ElementKind.VERTEX ? vertices : edges).getAndIncrement();
    }

    /** Returns the first of this many consecutive vertex IDs. */
    long reserveVertices(long count) {
        return vertices.getAndAdd(count);
    }
}
