package dev.pergola.storage.page;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;

/**
 * A stretch of one direction's adjacency, with a row for each edge, ordered by vertex, label, neighbour and edge ID.
 * Only outgoing pages have columns.
 */
public final class EdgePage extends ElementPage {
    /** Up to here, comparing each edge ID is quicker than searching by label and neighbour. */
    private static final int MAX_ROWS_TO_WALK = 16;

    private static final int ROWS_FOR_A_RECORD_READ = 8;

    /** For each vertex of the range its first row, and then the number of rows. */
    private final PackedLongs offsets;

    private final PackedLongs labels;
    private final PackedLongs neighbours;
    private final PackedLongs edges;

    /** A race only loses a count. */
    private int recordsRead;

    EdgePage(
            long asOf,
            int[] properties,
            PackedLongs offsets,
            PackedLongs labels,
            PackedLongs neighbours,
            PackedLongs edges) {
        super(asOf, properties);
        this.offsets = offsets;
        this.labels = labels;
        this.neighbours = neighbours;
        this.edges = edges;
    }

    public static EdgePage decode(byte[] stored) {
        ByteReader in = open(stored);
        return new EdgePage(
                ALWAYS,
                readProperties(in),
                PackedLongs.read(in),
                PackedLongs.read(in),
                PackedLongs.read(in),
                PackedLongs.read(in));
    }

    /** The same rows with no column loaded, for the given ascending properties. */
    public EdgePage withColumnsFor(int[] properties) {
        return new EdgePage(asOf(), properties, offsets, labels, neighbours, edges);
    }

    @Override
    public int rows() {
        return edges.size();
    }

    @Override
    public boolean isEmpty() {
        return rows() == 0;
    }

    /** Counts a value that is wanted while the columns are not packed, and says whether that is still rare. */
    public boolean mayReadRecord() {
        return recordsRead++ < rows() / ROWS_FOR_A_RECORD_READ;
    }

    /** The first row of the vertex in a slot of the range. Its rows end where those of the next slot start. */
    public int firstRow(int slot) {
        return (int) offsets.get(slot);
    }

    /** The slot of the vertex that a row belongs to. */
    int slotOf(int row) {
        return offsets.firstAtLeast(row + 1L, 0, offsets.size()) - 1;
    }

    public PackedLongs labels() {
        return labels;
    }

    public PackedLongs neighbours() {
        return neighbours;
    }

    public PackedLongs edges() {
        return edges;
    }

    /** The row of an edge of the vertex in a slot, or -1. */
    public int rowOf(int label, long neighbour, long edge, int slot) {
        int from = firstRow(slot);
        int until = firstRow(slot + 1);
        int row = until - from > MAX_ROWS_TO_WALK ? firstAtLeast(label, neighbour, edge, from, until) : from;
        for (int end = Math.min(until, row + MAX_ROWS_TO_WALK); row < end; row++) {
            if (edges.get(row) == edge) {
                return row;
            }
        }
        return -1;
    }

    /** Among rows of one vertex, the first that is not before the given edge, or their end. */
    public int firstAtLeast(int label, long neighbour, long edge, int from, int until) {
        int low = labels.firstAtLeast(label, from, until);
        int high = labels.firstAtLeast(label + 1L, low, until);
        low = neighbours.firstAtLeast(neighbour, low, high);
        high = neighbours.firstAtLeast(neighbour + 1, low, high);
        return edges.firstAtLeast(edge, low, high);
    }

    @Override
    long weight() {
        return super.weight() + offsets.weight() + labels.weight() + neighbours.weight() + edges.weight();
    }

    @Override
    void write(ByteWriter out) {
        writeProperties(out);
        offsets.write(out);
        labels.write(out);
        neighbours.write(out);
        edges.write(out);
    }
}
