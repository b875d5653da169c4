package dev.pergola.storage.page;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Packs one direction's edges, given in the order of their keys. Each range that has any gets a span that starts at the
 * range's first key, and a further one whenever a page is full: of rows or, if edges have many or long properties, of bytes.
 */
public final class EdgePacker {
    /** The bytes of columns that a page may hold for each row that it may hold. */
    private static final long WEIGHT_PER_ROW = 256;

    private final PageGeometry geometry;
    private final Direction direction;
    private final int maxRows;
    private final long asOf;
    private final Consumer<PackedSpan> sink;
    private final ColumnPacker columns = new ColumnPacker();
    private final LongArrayList labels = new LongArrayList();
    private final LongArrayList neighbours = new LongArrayList();
    private final LongArrayList edges = new LongArrayList();
    /** The degree of each slot, one place further on; summed up when the page is packed. */
    private final long[] offsets;

    private byte[] firstKey = {};
    private long range = -1;
    private long maxWeight;
    private boolean cutByWeight;

    public EdgePacker(PageGeometry geometry, Direction direction, int maxRows, long asOf, Consumer<PackedSpan> sink) {
        this.geometry = geometry;
        this.direction = direction;
        this.maxRows = maxRows;
        this.asOf = asOf;
        this.sink = sink;
        this.offsets = new long[geometry.vertices() + 1];
        this.maxWeight = geometry.edges() * WEIGHT_PER_ROW;
    }

    /** Lets pages weigh twice as much, so that one that was cut to the usual weight has room to grow. */
    public void allowGrowth() {
        maxWeight *= 2;
    }

    /** Whether a page has been ended for its weight. */
    public boolean hasCutByWeight() {
        return cutByWeight;
    }

    /** Ends the current span, and starts one that is packed even if it stays empty. */
    public void start(byte[] key) {
        finish();
        firstKey = key;
        range = geometry.rangeOf(Keys.numberOf(key));
    }

    /** Adds an edge with no columns, as incoming pages have it. */
    public void add(long vertex, int label, long neighbour, long edge) {
        addRow(vertex, label, neighbour, edge, false);
    }

    private void addRow(long vertex, int label, long neighbour, long edge, boolean tooHeavy) {
        makeRoom(vertex, label, neighbour, edge, tooHeavy);
        offsets[geometry.slotOf(vertex) + 1]++;
        labels.add(label);
        neighbours.add(neighbour);
        edges.add(edge);
    }

    /** Adds an edge as outgoing pages have it. */
    public void add(long vertex, int label, long neighbour, long edge, long version, PropertyMap properties) {
        addRow(vertex, label, neighbour, edge, columns.weightWith(edges.size() + 1, properties) > maxWeight);
        columns.add(edges.size() - 1, version, properties);
    }

    /** Makes room for a page of so many rows at once. */
    public void expect(int rows) {
        labels.ensureCapacity(rows);
        neighbours.ensureCapacity(rows);
        edges.ensureCapacity(rows);
    }

    /** Takes the rows in {@code [from, until)} over from another page of the current range. */
    public void copy(EdgePage source, Column[] sourceColumns, int from, int until) {
        int row = from;
        while (row < until) {
            int slot = source.slotOf(row);
            makeRoom(
                    geometry.firstOf(range) + slot,
                    (int) source.labels().get(row),
                    source.neighbours().get(row),
                    source.edges().get(row),
                    columns.rowsThatFit(edges.size(), source, sourceColumns, maxWeight) < 1);
            long fitting = Math.max(1, columns.rowsThatFit(edges.size(), source, sourceColumns, maxWeight));
            int count = (int) Math.min(Math.min(until - row, maxRows - edges.size()), fitting);
            columns.copy(edges.size(), source, sourceColumns, row, count);
            append(labels, source.labels(), row, count);
            append(neighbours, source.neighbours(), row, count);
            append(edges, source.edges(), row, count);
            for (int end = row + count; row < end; slot++) {
                int next = Math.min(end, source.firstRow(slot + 1));
                offsets[slot + 1] += next - row;
                row = next;
            }
        }
    }

    /** Hands the current span, if there is one, to the sink. */
    public void finish() {
        if (range < 0) {
            return;
        }
        for (int slot = 1; slot < offsets.length; slot++) {
            offsets[slot] += offsets[slot - 1];
        }
        EdgePage head = new EdgePage(
                asOf,
                columns.properties(),
                PackedLongs.of(offsets, offsets.length),
                take(labels),
                take(neighbours),
                take(edges));
        columns.attachTo(head);
        sink.accept(new PackedSpan(firstKey, head));
        Arrays.fill(offsets, 0);
        range = -1;
    }

    private void makeRoom(long vertex, int label, long neighbour, long edge, boolean tooHeavy) {
        if (geometry.rangeOf(vertex) != range) {
            start(Keys.numbered(Keys.adjacencyFamily(direction), geometry.firstOf(geometry.rangeOf(vertex))));
        } else if (edges.size() >= maxRows || (tooHeavy && !edges.isEmpty())) {
            cutByWeight |= tooHeavy;
            start(Keys.adjacency(Keys.writer(), direction, vertex, label, neighbour, edge)
                    .toBytes());
        }
    }

    private static void append(LongArrayList list, PackedLongs source, int from, int count) {
        int at = list.size();
        if (list.elements().length < at + count) {
            // Left to size(), the array would grow by only as much as each call needs.
            list.ensureCapacity(2 * (at + count));
        }
        list.size(at + count);
        source.copyTo(from, count, list.elements(), at);
    }

    private static PackedLongs take(LongArrayList list) {
        PackedLongs packed = PackedLongs.of(list.elements(), list.size());
        list.clear();
        return packed;
    }
}
