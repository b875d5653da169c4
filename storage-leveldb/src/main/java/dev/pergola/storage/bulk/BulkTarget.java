package dev.pergola.storage.bulk;

import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.Schema;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What an import goes into.
 *
 * @param scratch a folder for temporary files, none of which outlives the import
 * @param graph as it is now, or null if there is none yet; the caller holds it during the import
 * @param schema what the graph's schema becomes with the import, if the caller has worked that out
 */
public record BulkTarget(
        Path scratch,
        PageGeometry geometry,
        @Nullable Snapshot graph,
        @Nullable Schema schema) {
    public BulkTarget(Path scratch, PageGeometry geometry, @Nullable Snapshot graph) {
        this(scratch, geometry, graph, null);
    }

    GraphHeader before() {
        GraphHeader now = graph == null ? GraphHeader.empty(geometry) : graph.header();
        return schema == null
                ? now
                : new GraphHeader(
                        now.geometry(),
                        schema,
                        now.sequence(),
                        now.nextVertexId(),
                        now.nextEdgeId(),
                        now.vertices(),
                        now.edges());
    }
}
