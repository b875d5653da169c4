package dev.pergola.storage.read;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.page.Column;
import dev.pergola.storage.page.ElementPage;
import dev.pergola.storage.span.PageSource;
import dev.pergola.storage.span.Span;
import org.jspecify.annotations.Nullable;

/** Reads the properties of a page's row that the delta does not mention, going to the record where columns will not do. */
final class Rows {
    /** With more columns than this, one read of the record is cheaper than loading them all. */
    private static final int MAX_COLUMNS_TO_GATHER = 32;

    /** With fewer columns than this, the processor overlaps their cache misses unaided. */
    private static final int LEAST_COLUMNS_TO_PREFETCH = 8;

    record Content(long version, PropertyMap properties) {}

    private Rows() {}

    /** Null if no row has the property. */
    static @Nullable Column column(PageSource pages, Span span, ElementPage page, int property) {
        int place = page.placeOf(property);
        return place < 0 ? null : pages.column(span, page, place);
    }

    static @Nullable Object value(
            PageSource pages, @Nullable Column column, int row, ElementKind kind, long id, int property) {
        Object value = column == null ? null : column.get(row);
        return value == Column.LARGE ? record(pages, kind, id).properties().get(property) : value;
    }

    static Content content(PageSource pages, Span span, ElementPage page, int row, ElementKind kind, long id) {
        int last = page.columnCount() - 1;
        if (last > MAX_COLUMNS_TO_GATHER || !pages.hasColumnsAtHand(span, page)) {
            return fromRecord(pages, kind, id);
        }
        if (last >= LEAST_COLUMNS_TO_PREFETCH) {
            Prefetch.row(page, row);
        }
        int[] properties = new int[last];
        @Nullable Object[] values = new Object[last];
        for (int place = 0; place < last; place++) {
            properties[place] = page.propertyAt(place);
            values[place] = pages.column(span, page, place).get(row);
            if (values[place] == Column.LARGE) {
                return fromRecord(pages, kind, id);
            }
        }
        return new Content(pages.column(span, page, last).bits(row), PropertyMap.of(properties, values));
    }

    private static Content fromRecord(PageSource pages, ElementKind kind, long id) {
        ElementRecord record = record(pages, kind, id);
        return new Content(record.version(), record.properties());
    }

    private static ElementRecord record(PageSource pages, ElementKind kind, long id) {
        ElementRecord record = pages.record(kind, id);
        if (record == null) {
            throw ByteReader.damaged("a page has the element " + id + ", whose record is missing");
        }
        return record;
    }
}
