package dev.pergola.storage.read;

import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.page.Column;
import dev.pergola.storage.page.ElementPage;
import dev.pergola.storage.page.IndexPage;
import dev.pergola.storage.span.Family;
import dev.pergola.storage.span.PageSource;
import dev.pergola.storage.span.Span;
import dev.pergola.storage.span.SpanTable;
import org.jspecify.annotations.Nullable;

/**
 * Touches what scattered reads of cached pages will need. One such read is a chain of waits for main memory. Taking each
 * link for all the reads, in a short loop of its own, lets the processor wait for many at once.
 */
final class Prefetch {
    /** Keeps the compiler from dropping the loads. */
    @SuppressWarnings("UnusedVariable")
    private static volatile long sink;

    private Prefetch() {}

    static void property(SpanTable spans, int property, long[] vertices, int count) {
        PageGeometry geometry = spans.geometry();
        @Nullable ElementPage[] heads = new ElementPage[count];
        for (int i = 0; i < count; i++) {
            Span[] group = spans.group(Family.VERTICES, geometry.rangeOf(vertices[i]));
            heads[i] = group == null ? null : (ElementPage) PageSource.cachedHead(group[0]);
        }
        @Nullable Column[] columns = new Column[count];
        for (int i = 0; i < count; i++) {
            ElementPage head = heads[i];
            int place = head == null ? -1 : head.placeOf(property);
            columns[i] = head == null || place < 0 ? null : head.pageAt(place);
        }
        long sum = 0;
        for (int i = 0; i < count; i++) {
            Column column = columns[i];
            sum += column == null ? 0 : column.touch(geometry.slotOf(vertices[i]));
        }
        keep(sum);
    }

    /** One row of each of the page's columns. */
    static void row(ElementPage page, int row) {
        long sum = 0;
        for (int place = 0; place < page.columnCount(); place++) {
            Column column = page.pageAt(place);
            sum += column == null ? 0 : column.touch(row);
        }
        for (int place = 0; place < page.columnCount(); place++) {
            Column column = page.pageAt(place);
            sum += column == null ? 0 : column.touchValue(row);
        }
        keep(sum);
    }

    /** A key that is null is passed over. Unless they are {@code whole}, keys are the starts of ranges. */
    static void keys(Span[] group, byte[][] keys, int count, boolean whole) {
        @Nullable IndexPage[] pages = new IndexPage[count];
        for (int i = 0; i < count; i++) {
            byte[] key = keys[i];
            pages[i] = key == null ? null : (IndexPage) PageSource.cachedHead(group[Span.covering(group, key)]);
        }
        int[] rows = new int[count];
        for (int i = 0; i < count; i++) {
            IndexPage page = pages[i];
            byte[] key = keys[i];
            rows[i] = page == null || key == null ? 0 : page.guess(key);
        }
        long sum = 0;
        for (int i = 0; i < count; i++) {
            IndexPage page = pages[i];
            sum += page == null ? 0 : whole ? page.touchRow(rows[i]) : page.touchFences(rows[i]);
        }
        for (int i = 0; !whole && i < count; i++) {
            IndexPage page = pages[i];
            byte[] key = keys[i];
            rows[i] = page == null || key == null ? 0 : page.fenceBefore(key);
        }
        for (int i = 0; !whole && i < count; i++) {
            IndexPage page = pages[i];
            sum += page == null ? 0 : page.touchStretch(rows[i]);
        }
        keep(sum);
    }

    private static void keep(long sum) {
        if (sum == Long.MIN_VALUE) {
            sink = sum;
        }
    }
}
