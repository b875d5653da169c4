package dev.pergola.storage.graph;

import dev.pergola.storage.check.Census;
import dev.pergola.storage.check.DerivedKeys;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.model.ElementCounts;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.Schema;
import java.util.Iterator;

/**
 * Counts a snapshot's records a page at a time. Commits change the stored counts by the right amounts even when those are
 * wrong, so the error found in the snapshot is the error in any later header.
 */
final class Recount implements AutoCloseable {
    private static final int RECORDS_PER_STEP = 4096;

    private final Snapshot snapshot;
    private final DerivedKeys derived;
    private final Census vertices;
    private final Census edges;
    private final Iterator<KeyValue> vertexRecords;
    private final Iterator<KeyValue> edgeRecords;
    private int corrections;

    /** Takes the reference on the snapshot over. */
    Recount(Snapshot snapshot) {
        Schema schema = snapshot.header().schema();
        this.snapshot = snapshot;
        this.derived = new DerivedKeys(snapshot.view(), schema);
        this.vertices = new Census(schema, ElementKind.VERTEX);
        this.edges = new Census(schema, ElementKind.EDGE);
        this.vertexRecords = snapshot.view().family(Keys.VERTEX).iterator();
        this.edgeRecords = snapshot.view().family(Keys.EDGE).iterator();
    }

    /** Returns how many records it counted: 0 once there are no more. */
    int step() {
        int counted = 0;
        for (; counted < RECORDS_PER_STEP && (vertexRecords.hasNext() || edgeRecords.hasNext()); counted++) {
            ElementRecord element = derived.decode(vertexRecords.hasNext() ? vertexRecords.next() : edgeRecords.next());
            if (element != null) {
                census(element.kind()).add(element);
            }
        }
        return counted;
    }

    GraphHeader correct(GraphHeader header) {
        corrections = 0;
        return new GraphHeader(
                header.geometry(),
                withKinds(withKinds(header.schema(), ElementKind.VERTEX), ElementKind.EDGE),
                header.sequence(),
                nextId(header, ElementKind.VERTEX),
                nextId(header, ElementKind.EDGE),
                counts(header, ElementKind.VERTEX),
                counts(header, ElementKind.EDGE));
    }

    /** How many figures the last {@link #correct} changed. */
    int corrections() {
        return corrections;
    }

    @Override
    public void close() {
        snapshot.close();
    }

    private Schema withKinds(Schema start, ElementKind kind) {
        Schema schema = start;
        int[] held = census(kind).kindsHeld();
        for (int property = 0; property < held.length; property++) {
            note((held[property] & ~schema.kindsHeld(kind, property)) != 0);
            schema = schema.withKindsHeld(kind, property, held[property]);
        }
        note(!schema.labelProperties(kind).includes(census(kind).labelProperties()));
        return schema.withLabelProperties(kind, census(kind).labelProperties());
    }

    private long nextId(GraphHeader header, ElementKind kind) {
        note(census(kind).nextId() > header.nextId(kind));
        return Math.max(census(kind).nextId(), header.nextId(kind));
    }

    private ElementCounts counts(GraphHeader header, ElementKind kind) {
        ElementCounts counted = census(kind).counts();
        ElementCounts stored = snapshot.header().counts(kind);
        long[] byLabel =
                header.counts(kind).byLabel(header.schema().labels(kind).size());
        for (int label = 0; label < byLabel.length; label++) {
            note(counted.withLabel(label) != stored.withLabel(label));
            byLabel[label] += counted.withLabel(label) - stored.withLabel(label);
        }
        note(counted.total() != stored.total());
        return new ElementCounts(header.counts(kind).total() + counted.total() - stored.total(), byLabel);
    }

    private void note(boolean wrong) {
        corrections += wrong ? 1 : 0;
    }

    private Census census(ElementKind kind) {
        return kind == ElementKind.VERTEX ? vertices : edges;
    }
}
