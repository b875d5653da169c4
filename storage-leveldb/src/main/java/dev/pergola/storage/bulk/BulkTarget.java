package dev.pergola.storage.bulk;

import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.PageGeometry;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What an import goes into.
 *
 * @param scratch a folder for temporary files, none of which outlives the import
 * @param graph as it is now, or null if there is none yet; the caller holds it during the import
 */
public record BulkTarget(
        Path scratch, PageGeometry geometry, @Nullable Snapshot graph) {
    GraphHeader before() {
        return graph == null ? GraphHeader.empty(geometry) : graph.header();
    }
}
