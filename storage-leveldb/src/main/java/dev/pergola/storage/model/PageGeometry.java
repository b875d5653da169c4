package dev.pergola.storage.model;

/**
 * How a graph is cut into pages. It is fixed when the graph's keyspace is first written.
 *
 * @param vertices the vertex IDs in one range: a power of two
 * @param edges the most edges in one page of adjacency
 * @param indexEntries the most entries in one page of an index
 */
public record PageGeometry(int vertices, int edges, int indexEntries) {
    public static final PageGeometry DEFAULT = new PageGeometry(1024, 32_768, 4096);

    /** For tests: even a small graph has many pages, and vertices whose edges span several. */
    public static final PageGeometry TINY = new PageGeometry(4, 4, 4);

    public PageGeometry {
        if (vertices < 2 || Integer.bitCount(vertices) != 1 || edges < 2 || indexEntries < 2) {
            throw new IllegalArgumentException("a page holds at least two entries, and a range a power of two");
        }
    }

    /** The number of the range that holds a vertex. */
    public long rangeOf(long vertex) {
        return vertex >>> Integer.numberOfTrailingZeros(vertices);
    }

    public long firstOf(long range) {
        return range * vertices;
    }

    /** A vertex's position within its range. */
    public int slotOf(long vertex) {
        return (int) vertex & (vertices - 1);
    }
}
