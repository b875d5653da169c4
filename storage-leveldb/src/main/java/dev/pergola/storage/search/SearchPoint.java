package dev.pergola.storage.search;

import it.unimi.dsi.fastutil.longs.LongSet;
import org.jspecify.annotations.Nullable;

/**
 * Where one version of a graph stands in the history of a search index.
 *
 * @param logged the last entry of the log that its snapshot holds; null if the index is not committed yet
 * @param uncommitted the vertices that its transaction has changed since
 */
public record SearchPoint(SearchLog.@Nullable Entry logged, LongSet uncommitted) {}
