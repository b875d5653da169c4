package dev.pergola.storage.read;

import static java.util.Objects.requireNonNull;

import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.page.Column;
import dev.pergola.storage.page.EdgePage;
import dev.pergola.storage.page.PackedLongs;
import dev.pergola.storage.span.Change;
import dev.pergola.storage.span.Family;
import dev.pergola.storage.span.PageSource;
import dev.pergola.storage.span.Span;
import dev.pergola.storage.span.SpanTable;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A vertex's edges as runs: stretches of its pages, and between them the single edges that deltas add. */
final class PagedAdjacency implements AdjacencyCursor {
    /** No element has this ID. */
    private static final long ANY = 0;

    private static final Span[] NO_SPANS = {};

    /** About one cache line of neighbours. */
    private static final int PREFETCHED_ROWS = 16;

    /** Searching for one label costs about as much as testing the labels of this many rows. */
    private static final int ROWS_PER_SEARCH = 8;

    private final PagedReader reader;
    private final SpanTable spans;
    private final PageGeometry geometry;
    private final PageSource pages;
    private final Direction direction;
    private final Family family;

    // What was asked for. Each part that is given narrows the one before.
    private long vertex;
    private int label;
    private long neighbour;
    private long edge;
    /** Between two vertices with any label, the labels are tried in turn, up to this one. */
    private int lastLabel;
    /** The labels to pick from rows of one page that no change touches, or null. */
    private @Nullable BitSet among;
    /** What the wanted keys start with; made only if there are spans or changes to search. */
    private byte @Nullable [] prefix;

    // The span being read. The page is kept from one vertex to the next, whether or not the cache keeps it.
    private Span[] group = NO_SPANS;
    private long range;
    private int position;
    private @Nullable Span span;
    private @Nullable EdgePage page;
    private int nextRow;
    private int endRow;
    private @Nullable Change nextChange;

    // The current run: rows from the first on, or one changed edge.
    private int firstRow;
    private @Nullable EdgeRecord changed;

    private @Nullable Column column;
    private int columnProperty = Integer.MIN_VALUE;
    /** Finds the properties of incoming edges, which lie with their sources. */
    private @Nullable PagedAdjacency outgoing;

    @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads of a prefetch.
    private long prefetched;

    PagedAdjacency(PagedReader reader, Direction direction) {
        this.reader = reader;
        this.spans = reader.spans();
        this.geometry = spans.geometry();
        this.pages = reader.pages();
        this.direction = direction;
        this.family = Family.of(direction);
    }

    @Override
    public void open(long vertex, int label) {
        lastLabel = label;
        start(vertex, label, ANY, ANY);
    }

    @Override
    public void open(long vertex, int label, long neighbour) {
        boolean any = label == GraphReader.ANY_LABEL;
        lastLabel = any ? reader.schema().labels(ElementKind.EDGE).size() - 1 : label;
        start(neighbour > ANY ? vertex : ANY, any ? 0 : label, neighbour, ANY);
    }

    @Override
    public boolean openAmong(long vertex, BitSet labels) {
        open(vertex, GraphReader.ANY_LABEL);
        if (nextChange != null || continuesInNextSpan() || endRow - nextRow > ROWS_PER_SEARCH * labels.cardinality()) {
            return false;
        }
        among = labels;
        return true;
    }

    @Override
    public void prefetch(long[] vertices, int from, int count) {
        @Nullable EdgePage[] heads = new EdgePage[count];
        int[] rows = new int[count];
        for (int i = 0; i < count; i++) {
            long next = vertices[from + i];
            Span[] found = spans.group(family, geometry.rangeOf(next));
            if (found != null && PageSource.cachedHead(found[0]) instanceof EdgePage head) {
                heads[i] = head;
                rows[i] = head.firstRow(geometry.slotOf(next));
            }
        }
        for (int i = 0; i < count; i++) {
            EdgePage head = heads[i];
            if (head != null) {
                PackedLongs ends = head.neighbours();
                prefetched += head.labels().get(rows[i]);
                prefetched += ends.get(rows[i]) + ends.get(Math.min(rows[i] + PREFETCHED_ROWS, ends.size()));
            }
        }
    }

    @Override
    public int openSeveral(long firstVertex, int most, int label, int[] ends) {
        lastLabel = GraphReader.ANY_LABEL;
        start(firstVertex, GraphReader.ANY_LABEL, ANY, ANY);
        int slot = geometry.slotOf(firstVertex);
        int limit = Math.min(most, geometry.vertices() - slot);
        if (group.length == 0) {
            return 0;
        }
        EdgePage rows = requireNonNull(page);
        if (label != GraphReader.ANY_LABEL
                && !(rows.labels().isConstant() && rows.labels().get(0) == label)) {
            return 0;
        }
        if (position + 1 < group.length) {
            // The next span may begin within that vertex's edges.
            limit = (int) Math.min(limit, Keys.numberOf(group[position + 1].firstKey()) - firstVertex);
        }
        Span within = group[position];
        int count = 0;
        for (; count < limit && !within.touches(slot + count); count++) {
            ends[count] = rows.firstRow(slot + count + 1) - nextRow;
        }
        changed = null;
        firstRow = nextRow;
        return count;
    }

    @Override
    public int nextRun() {
        if (nextChange == null && nextRow < endRow) {
            return among == null ? emitRows(endRow) : emitRowsAmong(among);
        }
        while (true) {
            Change change = nextChange;
            if (change != null) {
                int length = runAround(change);
                if (length > 0) {
                    return length;
                }
            } else if (nextRow < endRow) {
                return emitRows(endRow);
            } else if (continuesInNextSpan()) {
                enter(position + 1);
            } else if (label < lastLabel && group.length > 0) {
                start(vertex, label + 1, neighbour, ANY);
            } else {
                return 0;
            }
        }
    }

    @Override
    public long neighbour(int index) {
        return changed != null
                ? neighbourOf(changed)
                : requireNonNull(page).neighbours().get(firstRow + index);
    }

    @Override
    public long edgeId(int index) {
        return changed != null ? changed.id() : requireNonNull(page).edges().get(firstRow + index);
    }

    @Override
    public int label(int index) {
        return changed != null
                ? changed.label()
                : (int) requireNonNull(page).labels().get(firstRow + index);
    }

    @Override
    public void copyNeighbours(int from, int count, long[] into, int at) {
        if (changed == null) {
            requireNonNull(page).neighbours().copyTo(firstRow + from, count, into, at);
        } else if (count > 0) {
            into[at] = neighbourOf(changed);
        }
    }

    @Override
    public void appendProperty(int property, int from, int count, ValueVector into) {
        if (direction == Direction.IN) {
            if (outgoing == null) {
                outgoing = new PagedAdjacency(reader, Direction.OUT);
            }
            for (int i = from; i < from + count; i++) {
                outgoing.appendPropertyOf(neighbour(i), label(i), vertex, edgeId(i), property, into);
            }
            return;
        }
        Column values = changed == null ? column(property) : null;
        if (values != null && !values.hasLarge()) {
            values.appendTo(into, firstRow + from, count);
        } else {
            for (int i = from; i < from + count; i++) {
                into.append(property(i, property));
            }
        }
    }

    /** For an outgoing cursor. Null also if there is no such edge. */
    @Nullable
    Object propertyOf(long source, int edgeLabel, long target, long id, int property) {
        return moveTo(source, edgeLabel, target, id) ? property(0, property) : null;
    }

    /** For an outgoing cursor. */
    @Nullable
    EdgeRecord recordOf(EdgeRef ref) {
        if (!moveTo(ref.source(), ref.label(), ref.target(), ref.id())) {
            return null;
        } else if (changed != null) {
            return changed;
        }
        Rows.Content content =
                Rows.content(pages, requireNonNull(span), requireNonNull(page), firstRow, ElementKind.EDGE, ref.id());
        return new EdgeRecord(
                ref.id(), content.version(), ref.label(), ref.source(), ref.target(), content.properties());
    }

    /** Like {@link #propertyOf}, for an edge that is there. Most are in a plain page, and need no run and no box. */
    private void appendPropertyOf(long source, int edgeLabel, long target, long id, int property, ValueVector into) {
        Span[] found = spans.group(family, geometry.rangeOf(source));
        int slot = geometry.slotOf(source);
        if (found != null && found.length == 1 && !found[0].touches(slot)) {
            EdgePage rows = pageOf(found, 0);
            Column values = column(property);
            if (values == null) {
                into.appendNull();
                return;
            }
            int row = rows.rowOf(edgeLabel, target, id, slot);
            if (row >= 0 && !values.hasLarge()) {
                values.appendTo(into, row);
                return;
            }
        }
        into.append(propertyOf(source, edgeLabel, target, id, property));
    }

    private EdgePage pageOf(Span[] spansOfRange, int at) {
        EdgePage rows = page;
        if (spansOfRange[at] != span || rows == null) {
            rows = (EdgePage) pages.head(spansOfRange, at);
            page = rows;
            span = spansOfRange[at];
            columnProperty = Integer.MIN_VALUE;
        }
        return rows;
    }

    private boolean moveTo(long source, int edgeLabel, long target, long id) {
        lastLabel = edgeLabel;
        start(source, edgeLabel, target, id);
        return edgeLabel >= 0 && target > ANY && id > ANY && nextRun() > 0;
    }

    private void start(long newVertex, int newLabel, long newNeighbour, long newEdge) {
        vertex = newVertex;
        label = newLabel;
        neighbour = newNeighbour;
        edge = newEdge;
        prefix = null;
        among = null;
        long wanted = geometry.rangeOf(vertex);
        Span[] found = wanted == range && group.length > 0 ? group : spans.group(family, wanted);
        range = wanted;
        if (found == null || (label < 0 && label != GraphReader.ANY_LABEL)) {
            group = NO_SPANS;
            position = 0;
            nextRow = 0;
            endRow = 0;
            nextChange = null;
        } else {
            group = found;
            enter(found.length == 1 ? 0 : Span.covering(found, prefix()));
        }
    }

    private void enter(int newPosition) {
        position = newPosition;
        Span entered = group[newPosition];
        EdgePage rows = pageOf(group, newPosition);
        int slot = geometry.slotOf(vertex);
        nextRow = rows.firstRow(slot);
        endRow = rows.firstRow(slot + 1);
        if (label != GraphReader.ANY_LABEL) {
            narrow(rows.labels(), label);
        }
        if (neighbour != ANY) {
            narrow(rows.neighbours(), neighbour);
        }
        if (edge != ANY) {
            narrow(rows.edges(), edge);
        }
        nextChange = entered.touches(slot) ? wanted(entered.delta().atOrAfter(prefix())) : null;
    }

    private void narrow(PackedLongs values, long value) {
        nextRow = values.firstAtLeast(value, nextRow, endRow);
        endRow = values.firstAtLeast(value + 1, nextRow, endRow);
    }

    /** The rows before the change if there are any, else the change's own edge, which may be none. */
    private int runAround(Change change) {
        EdgeRecord record = (EdgeRecord) change.element();
        EdgePage rows = requireNonNull(page);
        int row = rows.firstAtLeast(record.label(), neighbourOf(record), record.id(), nextRow, endRow);
        if (row > nextRow) {
            return emitRows(row);
        }
        if (row < endRow && rows.edges().get(row) == record.id()) {
            nextRow++;
        }
        nextChange = wanted(requireNonNull(span).delta().after(change));
        changed = record;
        return change.removed() ? 0 : 1;
    }

    private boolean continuesInNextSpan() {
        return position + 1 < group.length && Keys.startsWith(group[position + 1].firstKey(), prefix());
    }

    private int emitRowsAmong(BitSet wanted) {
        PackedLongs labels = requireNonNull(page).labels();
        while (nextRow < endRow && !wanted.get((int) labels.get(nextRow))) {
            nextRow++;
        }
        int until = nextRow;
        while (until < endRow && wanted.get((int) labels.get(until))) {
            until++;
        }
        return emitRows(until);
    }

    private int emitRows(int until) {
        changed = null;
        firstRow = nextRow;
        nextRow = until;
        return until - firstRow;
    }

    private @Nullable Change wanted(@Nullable Change change) {
        return change != null && Keys.startsWith(change.key(), prefix()) ? change : null;
    }

    private byte[] prefix() {
        if (prefix == null) {
            ByteWriter key = Keys.numbered(Keys.writer(), Keys.adjacencyFamily(direction), vertex);
            if (label != GraphReader.ANY_LABEL) {
                key.putNumber(label);
            }
            if (neighbour != ANY) {
                key.putNumber(neighbour);
            }
            prefix = (edge != ANY ? key.putNumber(edge) : key).toBytes();
        }
        return prefix;
    }

    private long neighbourOf(EdgeRecord record) {
        return direction == Direction.OUT ? record.target() : record.source();
    }

    private @Nullable Object property(int index, int property) {
        return changed != null
                ? changed.properties().get(property)
                : Rows.value(pages, column(property), firstRow + index, ElementKind.EDGE, edgeId(index), property);
    }

    private @Nullable Column column(int property) {
        if (property != columnProperty) {
            if (pages.prefersRecord(requireNonNull(span), requireNonNull(page), property)) {
                return Column.IN_RECORDS;
            }
            column = Rows.column(pages, requireNonNull(span), requireNonNull(page), property);
            columnProperty = property;
        }
        return column;
    }
}
