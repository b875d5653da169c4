package dev.pergola.storage.read;

import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.page.IndexPage;
import dev.pergola.storage.span.Change;
import dev.pergola.storage.span.PageSource;
import dev.pergola.storage.span.Span;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The elements in a range of an index's keys: each span's page, merged with its delta. */
final class IndexScan implements IdCursor {
    private final Span[] group;
    private final PageSource pages;
    private final Layout layout;
    private final byte[] from;
    private final byte[] until;
    private int position;
    private @Nullable IndexPage page;
    private int row;
    private @Nullable Change change;

    IndexScan(Span[] group, PageSource pages, ElementKind kind, IndexKeys.Range range) {
        this.group = group;
        this.pages = pages;
        this.layout = IdCursor.layoutOf(kind);
        this.from = range.from();
        this.until = range.until();
        this.position = Span.covering(group, from);
    }

    @Override
    public boolean appendNext(ValueVector into, int limit) {
        if (position == group.length) {
            return false;
        }
        IndexPage rows = page != null ? page : enterSpan();
        for (int room = limit; ; ) {
            Change next = change;
            boolean hasRow = row < rows.rows() && rows.compare(row, until) < 0;
            if (!hasRow && next == null) {
                return leaveSpan();
            } else if (room == 0) {
                return true;
            }
            int order = !hasRow ? 1 : next == null ? -1 : rows.compare(row, next.key());
            if (next == null || order < 0) {
                into.appendBits(layout, rows.element(row++));
                room--;
                continue;
            }
            row += order == 0 ? 1 : 0;
            change = withinRange(group[position].delta().after(next));
            if (!next.removed()) {
                into.appendBits(layout, next.element().id());
                room--;
            }
        }
    }

    private IndexPage enterSpan() {
        IndexPage entered = (IndexPage) pages.head(group, position);
        page = entered;
        row = entered.firstAtLeast(from);
        change = withinRange(group[position].delta().atOrAfter(from));
        return entered;
    }

    private boolean leaveSpan() {
        page = null;
        if (++position < group.length && Arrays.compareUnsigned(group[position].firstKey(), until) >= 0) {
            position = group.length;
        }
        return position < group.length;
    }

    private @Nullable Change withinRange(@Nullable Change candidate) {
        return candidate != null && Arrays.compareUnsigned(candidate.key(), until) < 0 ? candidate : null;
    }
}
