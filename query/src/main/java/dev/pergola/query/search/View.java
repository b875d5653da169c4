package dev.pergola.query.search;

import dev.pergola.storage.search.SearchLog;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.List;
import org.apache.lucene.search.IndexSearcher;
import org.jspecify.annotations.Nullable;

/**
 * An index as one version of the graph has it: an edition without some vertices, and those as they are now. Immutable,
 * and valid while its edition is held.
 *
 * @param logged the entry of the log at which the version's snapshot stands
 * @param searcher over the edition's segments and then, for text, those of the recent vertices
 * @param segments one for each of the searcher's leaves
 * @param storedSegments how many of them are the edition's
 * @param hidden the vertices that do not count in those
 * @param recentVectors for vectors, those of the recent vertices
 */
record View(
        SearchLog.@Nullable Entry logged,
        IndexSearcher searcher,
        List<Segment> segments,
        int storedSegments,
        LongSet hidden,
        List<RecentVector> recentVectors) {
    @SuppressWarnings("ArrayRecordComponent")
    record RecentVector(long vertex, float[] vector) {}

    LongSet hiddenIn(int segment) {
        return segment < storedSegments ? hidden : LongSet.of();
    }
}
