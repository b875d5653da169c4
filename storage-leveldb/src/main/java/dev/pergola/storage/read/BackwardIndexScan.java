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

/** What {@link IndexScan} gives, from the last key to the first. */
final class BackwardIndexScan implements IdCursor {
    private final Span[] group;
    private final PageSource pages;
    private final Layout layout;
    private final IndexKeys.Range range;
    private int position;
    private @Nullable IndexPage page;
    private int row;
    private @Nullable Change change;

    BackwardIndexScan(Span[] group, PageSource pages, ElementKind kind, IndexKeys.Range range) {
        this.group = group;
        this.pages = pages;
        this.layout = IdCursor.layoutOf(kind);
        this.range = range;
        this.position = Span.covering(group, range.until());
    }

    @Override
    public boolean appendNext(ValueVector into, int limit) {
        if (position < 0) {
            return false;
        }
        IndexPage rows = page != null ? page : enterSpan();
        int full = into.size() + limit;
        while (true) {
            Change next = change;
            boolean hasRow = row >= 0 && rows.compare(row, range.from()) >= 0;
            if (!hasRow && next == null) {
                return leaveSpan();
            } else if (into.size() == full) {
                return true;
            }
            int order = !hasRow ? -1 : next == null ? 1 : rows.compare(row, next.key());
            if (next == null || order > 0) {
                into.appendBits(layout, rows.element(row--));
            } else {
                row -= order == 0 ? 1 : 0;
                change = changeBefore(next.key());
                if (!next.removed()) {
                    into.appendBits(layout, next.element().id());
                }
            }
        }
    }

    private IndexPage enterSpan() {
        IndexPage entered = (IndexPage) pages.head(group, position);
        page = entered;
        row = entered.firstAtLeast(range.until()) - 1;
        change = changeBefore(range.until());
        return entered;
    }

    private boolean leaveSpan() {
        page = null;
        position = Arrays.compareUnsigned(group[position].firstKey(), range.from()) <= 0 ? -1 : position - 1;
        return position >= 0;
    }

    private @Nullable Change changeBefore(byte[] key) {
        Change found = group[position].delta().before(key);
        return found != null && Arrays.compareUnsigned(found.key(), range.from()) >= 0 ? found : null;
    }
}
