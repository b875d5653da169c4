package dev.pergola.query.search;

import it.unimi.dsi.fastutil.longs.LongSet;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/** The documents of a segment that count in a view. Null for {@code live} means that none has been deleted. */
record Visible(Segment segment, @Nullable Bits live, LongSet hidden) {
    boolean has(int document) {
        return (live == null || live.get(document))
                && (hidden.isEmpty() || !hidden.contains(segment.vertexOf(document)));
    }
}
