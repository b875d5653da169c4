package dev.pergola.storage.search;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.IndexDefinition;
import it.unimi.dsi.fastutil.longs.LongSet;
import org.jspecify.annotations.Nullable;

/**
 * Where one version of a graph stands in the history of a search index.
 *
 * @param logged the last entry of the log that its snapshot holds; null if the index is not committed yet
 * @param uncommitted the vertices that its transaction has changed since
 */
public record SearchPoint(SearchLog.@Nullable Entry logged, LongSet uncommitted) {
    /** The readers of a store's snapshots and transactions. */
    public interface Source {
        SearchPoint searchPoint(IndexDefinition index);
    }

    /** Where a reader stands in a ready index. A transaction comes to depend on all that the index covers. */
    public static SearchPoint of(GraphReader graph, IndexDefinition index) {
        return graph instanceof Source source ? source.searchPoint(index) : new SearchPoint(null, LongSet.of());
    }
}
