package dev.pergola.query.algorithm.input;

import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Ints;
import dev.pergola.query.algorithm.vector.Longs;
import dev.pergola.query.algorithm.vector.Shelf;
import dev.pergola.query.algorithm.vector.Space;
import org.jspecify.annotations.Nullable;

/** The chosen vertices: the element ID of each number, and the number of each ID. */
public final class Vertices {
    public static final int NOT_CHOSEN = -1;

    static final String IDS = "ids";

    /** What the vectors that algorithms use in no order take, at most. */
    private static final int RANDOM_BYTES_PER_VERTEX = 12;

    private final int count;
    private final long firstId;
    private final long span;

    /** Null if the IDs are consecutive. */
    private final @Nullable Longs ids;

    /** For each stretch of IDs, the number of its first vertex. */
    private @Nullable Ints directory;

    private int stretchShift;

    Vertices(Shelf shelf) {
        Longs collected = shelf.longs(IDS, Access.SEQUENTIAL);
        this.count = (int) collected.size();
        this.firstId = count == 0 ? 0 : collected.get(0);
        this.span = count == 0 ? 0 : collected.get(count - 1L) - firstId + 1;
        this.ids = span == count ? null : collected;
        shelf.space().spare((long) RANDOM_BYTES_PER_VERTEX * count);
    }

    public int count() {
        return count;
    }

    public long id(int vertex) {
        return ids == null ? firstId + vertex : ids.get(vertex);
    }

    /** The number of the vertex with this element ID, or {@link #NOT_CHOSEN}. */
    public int numberOf(long id) {
        long offset = id - firstId;
        if (offset < 0 || offset >= span) {
            return NOT_CHOSEN;
        } else if (ids == null) {
            return (int) offset;
        }
        int low = directory == null ? 0 : directory.get(offset >>> stretchShift);
        int high = directory == null ? count : directory.get((offset >>> stretchShift) + 1);
        if (directory != null && stretchShift == 0) {
            return low < high ? low : NOT_CHOSEN;
        }
        while (low < high) {
            int middle = (low + high) >>> 1;
            long found = ids.get(middle);
            if (found == id) {
                return middle;
            } else if (found < id) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return NOT_CHOSEN;
    }

    boolean areConsecutive() {
        return ids == null;
    }

    @Nullable
    Longs ids() {
        return ids;
    }

    /** Makes {@link #numberOf} take constant time, until {@link #dropDirectory}. */
    void buildDirectory(Space space) {
        if (ids == null || directory != null) {
            return;
        }
        while (span >>> stretchShift > 4L * count) {
            stretchShift++;
        }
        Ints firsts = space.ints((span >>> stretchShift) + 2, Access.RANDOM);
        int vertex = 0;
        for (long stretch = 0; stretch < firsts.size(); stretch++) {
            while (vertex < count && (ids.get(vertex) - firstId) >>> stretchShift < stretch) {
                vertex++;
            }
            firsts.set(stretch, vertex);
        }
        directory = firsts;
    }

    void dropDirectory() {
        if (directory != null) {
            directory.close();
            directory = null;
        }
    }
}
