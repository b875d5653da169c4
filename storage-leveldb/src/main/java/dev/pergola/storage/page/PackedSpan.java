package dev.pergola.storage.page;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The pages of the span that starts at a key: a head, with all its columns attached until the cache takes it. */
@SuppressWarnings("ArrayRecordComponent")
public record PackedSpan(byte[] firstKey, Page head) {
    private static final int LAYOUT = 1;

    /** The value of a span's key when its stored pages are exact, or when they are outdated or absent. */
    public static byte[] description(boolean exact) {
        return new byte[] {LAYOUT, (byte) (exact ? 1 : 0)};
    }

    public static boolean isExact(byte[] description) {
        return new ByteReader(description).expectVersion(LAYOUT, "a page span").getByte() == 1;
    }

    public static byte[] headKey(byte[] firstKey) {
        return Keys.page(firstKey, 0);
    }

    public static byte[] columnKey(byte[] firstKey, int property) {
        return Keys.page(firstKey, property + 1L);
    }

    /** The entries that store the pages, in ascending order. Spans in ascending order give ascending keys. */
    public List<KeyValue> storedPages() {
        List<KeyValue> pages = new ArrayList<>();
        pages.add(new KeyValue(headKey(firstKey), head.encode()));
        if (head instanceof ElementPage elements) {
            for (int place = 0; place < elements.columnCount(); place++) {
                Column column = Objects.requireNonNull(elements.pageAt(place));
                pages.add(new KeyValue(columnKey(firstKey, elements.propertyAt(place)), column.encode()));
            }
        }
        return pages;
    }

    /** Roughly the bytes of heap that the head and its columns hold. */
    public long weight() {
        long weight = head.weight();
        if (head instanceof ElementPage elements) {
            for (int place = 0; place < elements.columnCount(); place++) {
                weight += Objects.requireNonNull(elements.pageAt(place)).weight();
            }
        }
        return weight;
    }

    /** The entry that says that the span exists and that {@link #storedPages} are exact. */
    public KeyValue seal() {
        return new KeyValue(Keys.span(firstKey), description(true));
    }
}
