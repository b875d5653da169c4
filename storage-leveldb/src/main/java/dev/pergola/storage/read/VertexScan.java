package dev.pergola.storage.read;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.page.VertexPage;
import dev.pergola.storage.span.Change;
import dev.pergola.storage.span.Family;
import dev.pergola.storage.span.PageSource;
import dev.pergola.storage.span.Span;
import dev.pergola.storage.span.SpanTable;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.IntList;
import org.jspecify.annotations.Nullable;

/** The vertices with a label, in order of ID. It passes over a range without the label in one step. */
final class VertexScan implements IdCursor {
    private static final int MAX_RANGES_PER_CALL = 16;

    private final SpanTable spans;
    private final PageSource pages;
    private final int label;
    private final long untilId;
    private long nextId;

    VertexScan(SpanTable spans, PageSource pages, int label, long fromId, long untilId) {
        this.spans = spans;
        this.pages = pages;
        this.label = label;
        this.nextId = Math.max(0, fromId);
        this.untilId = untilId;
    }

    /** A vertex that the span's delta mentions, or null if it was deleted. */
    static @Nullable VertexRecord changed(Span span, long vertex) {
        Change change = span.delta().find(Keys.record(ElementKind.VERTEX, vertex));
        return change == null || change.removed() ? null : (VertexRecord) change.element();
    }

    static @Nullable IntList changedLabels(Span span, long vertex) {
        VertexRecord changed = changed(span, vertex);
        return changed == null ? null : changed.labels();
    }

    static boolean matches(@Nullable IntList labels, int label) {
        return labels != null && (label == GraphReader.ANY_LABEL || labels.contains(label));
    }

    @Override
    public boolean appendNext(ValueVector into, int limit) {
        PageGeometry geometry = spans.geometry();
        int room = limit;
        for (int ranges = 0; ranges < MAX_RANGES_PER_CALL && room > 0 && nextId < untilId; ranges++) {
            long range = spans.nextGroup(Family.VERTICES, geometry.rangeOf(nextId));
            Span[] group = range < 0 ? null : spans.group(Family.VERTICES, range);
            if (group == null) {
                nextId = untilId;
            } else {
                nextId = Math.max(nextId, geometry.firstOf(range));
                room = appendFrom(group, Math.min(untilId, geometry.firstOf(range + 1)), into, room);
            }
        }
        return nextId < untilId;
    }

    /** Returns the room that is left. */
    private int appendFrom(Span[] group, long end, ValueVector into, int limit) {
        Span span = group[0];
        VertexPage page = (VertexPage) pages.head(group, 0);
        if (label != GraphReader.ANY_LABEL && span.delta().size() == 0 && !page.anyHas(label)) {
            nextId = Math.max(nextId, end);
            return limit;
        }
        PageGeometry geometry = spans.geometry();
        int room = limit;
        long id = nextId;
        for (; id < end && room > 0; id++) {
            int slot = geometry.slotOf(id);
            if (matches(span.touches(slot) ? changedLabels(span, id) : page.labels(slot), label)) {
                into.appendBits(Layout.VERTICES, id);
                room--;
            }
        }
        nextId = id;
        return room;
    }
}
