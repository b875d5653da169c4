package dev.pergola.storage.bulk;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.folder.Generation;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.SortedLoad;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.PageGeometry;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where a bulk load builds its graph.
 *
 * @param generation a draft, which the caller publishes or deletes afterwards
 * @param scratch a folder for temporary files, none of which outlives the load
 * @param emptyGraph the graph that the new one replaces, whose names, indexes, request markers, ID high-water marks and sequence carry
 *     over; the caller holds it during the load
 */
public record BulkTarget(
        Generation generation,
        Path scratch,
        PageGeometry geometry,
        @Nullable Snapshot emptyGraph) {

    GraphHeader before() {
        GraphHeader header = emptyGraph == null ? GraphHeader.empty(geometry) : emptyGraph.header();
        if (header.vertices().total() > 0) {
            throw new IllegalArgumentException("a bulk load cannot replace a graph that has data");
        }
        return header;
    }

    /** Copies the keys that pass to the new graph as they are. */
    void carryOver(SortedLoad load) {
        if (emptyGraph != null) {
            SortedLoad.Run markers = load.newRun();
            for (KeyValue marker : emptyGraph.view().family(Keys.REQUEST)) {
                markers.add(marker.key(), marker.value());
            }
            markers.finish();
        }
    }
}
