package dev.pergola.storage.bulk;

import dev.pergola.storage.codec.HeaderCodec;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.folder.Generation;
import dev.pergola.storage.graph.ImportDigest;
import dev.pergola.storage.graph.ImportRecord;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.SortedLoad;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.Schema;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Builds the successor of a missing or empty graph, whose names, indexes, request markers, ID high-water marks and
 * sequence carry over. Vertices are numbered as they come, and edges by source, label and target.
 */
public final class BulkLoader extends CheckingSink {
    private final BulkTarget target;

    /**
     * Starts a load.
     *
     * @param rejectsRows whether an element that breaks a unique index must be found in time to be left out; otherwise
     *     it is found, at no cost, when the index is written
     */
    public BulkLoader(BulkTarget target, long memoryBytes, Findings findings, Workers workers, boolean rejectsRows) {
        super(target, memoryBytes, findings, workers, rejectsRows);
        this.target = target;
        if (hasData()) {
            throw new IllegalArgumentException("a bulk load cannot replace a graph that has data");
        }
    }

    /**
     * Writes what {@link #finishChecking} has passed, durably.
     *
     * @param draft the caller publishes or deletes it afterwards
     * @param digest under which the graph remembers the import
     * @param progress hears the part that is written, from any thread
     */
    public void write(Generation draft, ImportDigest digest, DoubleConsumer progress) {
        GraphHeader header = header();
        KeyBatch metadata = new KeyBatch();
        HeaderCodec.write(null, header, metadata);
        ImportRecord.of(
                        digest.whole(),
                        0,
                        header.vertices().total(),
                        0,
                        header.edges().total())
                .write(metadata);
        digest.writeParts(metadata);
        try (SortedLoad load = draft.load()) {
            carryOverMarkers(target.graph(), load);
            new GenerationWriter(load, header, before, findings, workers, scratch, memoryBytes, progress)
                    .write(intake.vertices, intake.edges, metadata);
        }
    }

    static void carryOverMarkers(@Nullable Snapshot old, SortedLoad load) {
        if (old != null) {
            SortedLoad.Run markers = load.newRun();
            for (KeyValue marker : old.view().family(Keys.REQUEST)) {
                markers.add(marker.key(), marker.value());
            }
            markers.finish();
        }
    }

    private GraphHeader header() {
        Schema names = schema.schema();

        return new GraphHeader(
                target.geometry(),
                edgeKinds.notedIn(intake.vertexTally.notedIn(names, ElementKind.VERTEX), ElementKind.EDGE),
                before.sequence() + 1,
                before.nextVertexId() + intake.vertexTally.total(),
                before.nextEdgeId() + intake.edgeTally.total(),
                intake.vertexTally.counts(names.labels(ElementKind.VERTEX).size()),
                intake.edgeTally.counts(names.labels(ElementKind.EDGE).size()));
    }
}
