package dev.pergola.storage.access;

import dev.pergola.storage.value.ValueVector;
import java.util.BitSet;

/**
 * The edges of one vertex in one direction, in a fixed order: in a native graph, by label, neighbour and edge ID. They come in runs, each at most a
 * page long; positions count from 0 within the current run. Serves one thread, and needs no closing.
 */
public interface AdjacencyCursor {
    /** Starts on the vertex's edges with a label, or {@link GraphReader#ANY_LABEL}. */
    void open(long vertex, int label);

    /** Starts on the edges between two vertices, found by binary search. Any label is allowed here too. */
    void open(long vertex, int label, long neighbour);

    /**
     * Starts on the vertex's edges with any of these labels, if one pass over all its edges is the quicker way.
     *
     * @return false if each label must be {@linkplain #open opened} by itself
     */
    default boolean openAmong(long vertex, BitSet labels) {
        return false;
    }

    /**
     * A hint that these vertices will be opened next, so that their waits for main memory can overlap. It reads nothing
     * from disk, and does not move the cursor.
     */
    default void prefetch(long[] vertices, int from, int count) {}

    /**
     * Makes the edges of up to {@code most} vertices with consecutive IDs the current run, if they lie together. The
     * cursor must be opened again afterwards, and properties may be read only if the edges are outgoing.
     *
     * @param ends gets, for each of those vertices, the position after its last edge
     * @return how many vertices the run covers; 0 if the first must be {@linkplain #open opened} by itself
     */
    default int openSeveral(long firstVertex, int most, int label, int[] ends) {
        return 0;
    }

    /** Moves to the next run and returns its length, or 0 at the end. */
    int nextRun();

    long neighbour(int position);

    long edgeId(int position);

    int label(int position);

    void copyNeighbours(int from, int count, long[] into, int at);

    void appendProperty(int property, int from, int count, ValueVector into);

    /** Counts the edges without listing them. The cursor is then at its end. */
    default long degree(long vertex, int label) {
        open(vertex, label);
        return countRest();
    }

    /** Counts the edges of the runs that are still to come. */
    default long countRest() {
        long degree = 0;
        for (int length = nextRun(); length > 0; length = nextRun()) {
            degree += length;
        }
        return degree;
    }
}
