package dev.pergola.storage.search;

import dev.pergola.storage.model.IndexDefinition;
import it.unimi.dsi.fastutil.longs.LongList;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import org.jspecify.annotations.Nullable;

/** The vertices whose searched properties a version of a graph has changed since its snapshot. Immutable. */
public final class SearchChanges {
    public static final SearchChanges NONE = new SearchChanges(-1, LongList.of(), null);

    private final int index;
    private final LongList vertices;
    private final @Nullable SearchChanges earlier;

    private SearchChanges(int index, LongList vertices, @Nullable SearchChanges earlier) {
        this.index = index;
        this.vertices = vertices;
        this.earlier = earlier;
    }

    /** Takes the list over. */
    public SearchChanges with(IndexDefinition changed, LongList more) {
        return new SearchChanges(changed.id(), more, this);
    }

    public boolean isEmpty() {
        return earlier == null;
    }

    /** A set that the caller must not change. */
    public LongSet of(int wanted) {
        LongSet all = LongSet.of();
        for (SearchChanges part = this; part != null; part = part.earlier) {
            if (part.index == wanted) {
                all = all.isEmpty() ? new LongOpenHashSet() : all;
                all.addAll(part.vertices);
            }
        }
        return all;
    }
}
