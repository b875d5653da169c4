package dev.pergola.storage.span;

import static java.util.Objects.requireNonNull;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.page.Column;
import dev.pergola.storage.page.EdgePage;
import dev.pergola.storage.page.ElementPage;
import dev.pergola.storage.page.PackedLongs;
import dev.pergola.storage.page.Page;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.page.VertexPage;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;

/** Compares a span's stored pages with pages packed afresh from its keys. */
public final class StoredPages {
    private StoredPages() {}

    /** Whether a key is of a family that is paged, and well enough formed to belong to a group. */
    public static boolean isPaged(byte[] key) {
        try {
            Family.of(key);
            return Keys.numberOf(key) >= 0;
        } catch (CodedException other) {
            return false;
        }
    }

    /** False also if the pages or the keys cannot be decoded. It neither reads nor fills any cache. */
    public static boolean matchKeys(Span span, SpanTable table, KeyView view, GraphHeader header) {
        Span[] group = requireNonNull(table.groupOf(span.firstKey())).clone();
        int position = Span.covering(group, span.firstKey());
        PageSource pages = new PageSource(view, new PageCache(0), header);
        Span stored = new Span(span.firstKey(), SpanBase.Origin.STORED);
        Span packed = new Span(span.firstKey(), SpanBase.Origin.KEYS);
        try {
            group[position] = stored;
            Page storedHead = pages.head(group, position);
            group[position] = packed;
            Page packedHead = pages.head(group, position);
            if (storedHead instanceof ElementPage left && packedHead instanceof ElementPage right) {
                return sameRows(left, right, table.geometry().vertices())
                        && sameColumns(left, pages.columns(stored, left), right, pages.columns(packed, right));
            }
            return Arrays.equals(storedHead.encode(), packedHead.encode());
        } catch (CodedException failure) {
            if (failure.code() != ErrorCode.CORRUPT_STORE && failure.code() != ErrorCode.UNSUPPORTED_FORMAT) {
                throw failure;
            }
            return false;
        } catch (IndexOutOfBoundsException | NegativeArraySizeException | DateTimeException malformed) {
            return false;
        }
    }

    private static boolean sameRows(ElementPage left, ElementPage right, int slots) {
        if (left.rows() != right.rows()) {
            return false;
        } else if (left instanceof EdgePage stored && right instanceof EdgePage packed) {
            return IntStream.rangeClosed(0, slots).allMatch(slot -> stored.firstRow(slot) == packed.firstRow(slot))
                    && same(stored.labels(), packed.labels())
                    && same(stored.neighbours(), packed.neighbours())
                    && same(stored.edges(), packed.edges());
        }
        return IntStream.range(0, left.rows())
                .allMatch(row -> Objects.equals(((VertexPage) left).labels(row), ((VertexPage) right).labels(row)));
    }

    private static boolean same(PackedLongs left, PackedLongs right) {
        return left.size() == right.size()
                && IntStream.range(0, left.size()).allMatch(row -> left.get(row) == right.get(row));
    }

    private static boolean sameColumns(
            ElementPage left, Column[] leftColumns, ElementPage right, Column[] rightColumns) {
        return isWithin(left, leftColumns, right, rightColumns) && isWithin(right, rightColumns, left, leftColumns);
    }

    /** Whether every column of one page reads the same in the other, where a missing column is all NULL. */
    private static boolean isWithin(ElementPage page, Column[] columns, ElementPage other, Column[] otherColumns) {
        for (int place = 0; place < columns.length; place++) {
            int otherPlace = other.placeOf(page.propertyAt(place));
            Column counterpart = otherPlace < 0 ? Column.empty(Page.ALWAYS) : otherColumns[otherPlace];
            for (int row = 0; row < page.rows(); row++) {
                if (!Objects.equals(columns[place].get(row), counterpart.get(row))) {
                    return false;
                }
            }
        }
        return true;
    }
}
