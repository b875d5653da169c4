package dev.pergola.storage.check;

import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.codec.ValueCodec;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.page.Column;
import dev.pergola.storage.page.EdgePage;
import dev.pergola.storage.page.ElementPage;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.span.PageSource;
import dev.pergola.storage.span.Span;
import dev.pergola.storage.span.SpanTable;
import it.unimi.dsi.fastutil.objects.Object2LongOpenHashMap;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * For each span of edges, the sum of a hash of each row that the records call for. Stored pages with that sum are exact but
 * for a chance of 2⁻⁶⁴, which spares packing them again with a seek for every edge's record.
 */
final class EdgeSums {
    private static final int LARGE_TAG = 0xFF;

    private final SpanTable spans;
    private final PageGeometry geometry;
    private final PageSource pages;
    private final long seed = ThreadLocalRandom.current().nextLong();
    private final Object2LongOpenHashMap<Span> sums = new Object2LongOpenHashMap<>();

    /** A row is its adjacency key, and then each cell that is not NULL. */
    private final ByteWriter row = Keys.writer();

    EdgeSums(SpanTable spans, KeyView view, GraphHeader header) {
        this.spans = spans;
        this.geometry = header.geometry();
        this.pages = new PageSource(view, new PageCache(0), header);
    }

    void add(EdgeRecord edge) {
        add(Direction.OUT, edge);
        add(Direction.IN, edge);
    }

    /** False also for a span of another family, and for pages that cannot be read. Every edge must have been added. */
    boolean vouchFor(Span span) {
        byte family = span.firstKey()[0];
        try {
            return (family == Keys.OUT || family == Keys.IN)
                    && matches(span, family == Keys.OUT ? Direction.OUT : Direction.IN);
        } catch (RuntimeException unreadable) {
            return false;
        }
    }

    private void add(Direction direction, EdgeRecord edge) {
        byte[] key = Keys.adjacency(direction, edge);
        Span span = spans.covering(key);
        if (span == null || !span.isSealed()) {
            return;
        }
        row.reset().putBytes(key);
        if (direction == Direction.OUT) {
            PropertyMap properties = edge.properties();
            for (int i = 0; i < properties.size(); i++) {
                Object value = properties.valueAt(i);
                putCell(properties.idAt(i), Column.fits(value) ? value : Column.LARGE);
            }
            putCell(ElementPage.VERSION, edge.version());
        }
        sums.addTo(span, hashRow());
    }

    private boolean matches(Span span, Direction direction) {
        EdgePage page = (EdgePage) pages.head(new Span[] {span}, 0);
        Column[] columns = new Column[page.columnCount()];
        Arrays.setAll(columns, place -> pages.column(span, page, page.placeOf(page.propertyAt(place))));
        long firstVertex = geometry.firstOf(geometry.rangeOf(Keys.numberOf(span.firstKey())));
        long sum = 0;
        byte[] previous = {};
        int at = 0;
        for (int slot = 0; slot < geometry.vertices(); slot++) {
            if (page.firstRow(slot) != at) {
                return false;
            }
            for (int end = page.firstRow(slot + 1); at < end; at++) {
                int label = Math.toIntExact(page.labels().get(at));
                long neighbour = page.neighbours().get(at);
                byte[] key = Keys.adjacency(
                                row.reset(),
                                direction,
                                firstVertex + slot,
                                label,
                                neighbour,
                                page.edges().get(at))
                        .toBytes();
                // A sum knows no order.
                if (Arrays.compareUnsigned(previous, key) >= 0) {
                    return false;
                }
                previous = key;
                for (int place = 0; place < columns.length; place++) {
                    putCell(page.propertyAt(place), columns[place].get(at));
                }
                sum += hashRow();
            }
        }
        return at == page.rows() && at == page.firstRow(geometry.vertices()) && sum == sums.getLong(span);
    }

    private void putCell(int property, @Nullable Object value) {
        if (value == Column.LARGE) {
            row.putNumber(property).putByte(LARGE_TAG);
        } else if (value != null) {
            ValueCodec.write(row.putNumber(property), value);
        }
    }

    private long hashRow() {
        return Fingerprints.hash(seed, row.toBytes());
    }
}
