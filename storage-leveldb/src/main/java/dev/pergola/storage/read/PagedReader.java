package dev.pergola.storage.read;

import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.page.Column;
import dev.pergola.storage.page.ElementPage;
import dev.pergola.storage.page.VertexPage;
import dev.pergola.storage.search.SearchLog;
import dev.pergola.storage.search.SearchPoint;
import dev.pergola.storage.span.Change;
import dev.pergola.storage.span.Family;
import dev.pergola.storage.span.PageSource;
import dev.pergola.storage.span.Span;
import dev.pergola.storage.span.SpanTable;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one version of a graph through the pages of the snapshot that it grew from. Thread-safe. */
public final class PagedReader implements GraphReader, SearchPoint.Source {
    private static final int MIXED = -1;

    private final GraphVersion version;
    private final GraphHeader header;
    private final SpanTable spans;
    private final PageGeometry geometry;
    private final PageSource pages;
    private final GraphStatistics statistics;
    private final Map<Integer, SearchLog.Entry> logged;

    public PagedReader(
            GraphVersion version, PageSource pages, GraphStatistics statistics, Map<Integer, SearchLog.Entry> logged) {
        this.logged = logged;
        this.statistics = statistics;
        this.version = version;
        this.header = version.header();
        this.spans = version.spans();
        this.geometry = header.geometry();
        this.pages = pages;
    }

    @Override
    public Schema schema() {
        return header.schema();
    }

    @Override
    public long sequence() {
        return header.sequence();
    }

    @Override
    public long vertexIdLimit() {
        return header.nextVertexId();
    }

    @Override
    public long count(ElementKind kind, int label) {
        return label == ANY_LABEL
                ? header.counts(kind).total()
                : header.counts(kind).withLabel(label);
    }

    @Override
    public long estimate(ElementKind kind, int label) {
        return count(kind, label);
    }

    @Override
    public GraphStatistics statistics() {
        return statistics;
    }

    @Override
    public IdCursor scanEdges(int label) {
        return label < 0 ? IdCursor.NONE : new EdgeScan(pages.view(), version.unstoredEdges(), label);
    }

    @Override
    public IdCursor scanVertices(int label, long fromId, long untilId) {
        boolean none = count(ElementKind.VERTEX, label) == 0;
        return new VertexScan(spans, pages, everyVertexHas(label) ? ANY_LABEL : label, fromId, none ? fromId : untilId);
    }

    @Override
    public IdCursor seek(IndexDefinition index, IndexSpan span) {
        Span[] group = spans.group(Family.INDEXES, index.id());
        if (group == null) {
            return IdCursor.NONE;
        }
        if (index.unique() && span.equal().size() == index.properties().size()) {
            long owner = pages.ownerOf(group, IndexKeys.prefix(index, span.equal()));
            return owner == 0 ? IdCursor.NONE : IdCursor.of(index.kind(), owner);
        }
        IndexKeys.Range range = IndexKeys.range(index, span);
        return span.backwards()
                ? new BackwardIndexScan(group, pages, index.kind(), range)
                : new IndexScan(group, pages, index.kind(), range);
    }

    @Override
    public void findOwners(IndexDefinition index, ValueVector[] keys, int count, long[] into) {
        Span[] group = spans.group(Family.INDEXES, index.id());
        byte[][] encoded = prefetched(index, keys, count, true);
        for (int row = 0; row < count; row++) {
            byte[] key = encoded[row];
            into[row] = key == null || group == null ? 0 : pages.ownerOf(group, key);
        }
    }

    @Override
    public SearchPoint searchPoint(IndexDefinition index) {
        return new SearchPoint(logged.get(index.id()), version.searched().of(index.id()));
    }

    @Override
    public void prefetchSeeks(IndexDefinition index, ValueVector[] keys, int count) {
        prefetched(
                index,
                keys,
                count,
                index.unique() && keys.length == index.properties().size());
    }

    @Override
    public void prefetchProperty(int property, long[] vertices, int count) {
        if (count > 1 && Math.abs(vertices[count - 1] - vertices[0]) > 4L * count) {
            Prefetch.property(spans, property, vertices, count);
        }
    }

    @Override
    public @Nullable IntList labelsOf(long vertex) {
        Span[] group = groupOf(vertex);
        if (group == null) {
            return null;
        }
        int slot = geometry.slotOf(vertex);
        return group[0].touches(slot)
                ? VertexScan.changedLabels(group[0], vertex)
                : ((VertexPage) pages.head(group, 0)).labels(slot);
    }

    @Override
    public boolean hasLabel(long vertex, int label) {
        return VertexScan.matches(labelsOf(vertex), label);
    }

    @Override
    public void testLabel(int label, long[] vertices, int count, long[] into) {
        long range = -1;
        long shared = 0;
        for (int i = 0; i < count; i++) {
            if (geometry.rangeOf(vertices[i]) != range) {
                range = geometry.rangeOf(vertices[i]);
                shared = sharedVerdict(spans.group(Family.VERTICES, range), label);
            }
            into[i] = shared != MIXED ? shared : hasLabel(vertices[i], label) ? 1 : 0;
        }
    }

    @Override
    public boolean everyVertexHas(int label) {
        return count(ElementKind.VERTEX, label) == header.vertices().total();
    }

    @Override
    public @Nullable Object vertexProperty(long vertex, int property) {
        Span[] group = groupOf(vertex);
        if (group == null) {
            return null;
        }
        int slot = geometry.slotOf(vertex);
        if (group[0].touches(slot)) {
            VertexRecord changed = VertexScan.changed(group[0], vertex);
            return changed == null ? null : changed.properties().get(property);
        }
        return Rows.value(pages, column(group, property), slot, ElementKind.VERTEX, vertex, property);
    }

    @Override
    public void appendVertexProperty(int property, long[] vertices, int count, ValueVector into) {
        long range = -1;
        Span span = null;
        Column column = null;
        for (int i = 0; i < count; i++) {
            long vertex = vertices[i];
            if (geometry.rangeOf(vertex) != range) {
                range = geometry.rangeOf(vertex);
                Span[] group = spans.group(Family.VERTICES, range);
                span = group == null ? null : group[0];
                column = group == null ? null : column(group, property);
            }
            int slot = geometry.slotOf(vertex);
            if (i > 0 && vertex == vertices[i - 1]) {
                into.appendRow(into, into.size() - 1);
            } else if (span != null && (span.touches(slot) || (column != null && column.hasLarge()))) {
                into.append(vertexProperty(vertex, property));
            } else if (column == null) {
                into.appendNull();
            } else {
                column.appendTo(into, slot);
            }
        }
    }

    @Override
    public @Nullable Object edgeProperty(EdgeRef edge, int property) {
        return new PagedAdjacency(this, Direction.OUT)
                .propertyOf(edge.source(), edge.label(), edge.target(), edge.id(), property);
    }

    @Override
    public @Nullable VertexRecord vertex(long id) {
        Span[] group = groupOf(id);
        if (group == null) {
            return null;
        }
        int slot = geometry.slotOf(id);
        if (group[0].touches(slot)) {
            return VertexScan.changed(group[0], id);
        }
        VertexPage page = (VertexPage) pages.head(group, 0);
        IntList labels = page.labels(slot);
        if (labels == null) {
            return null;
        }
        Rows.Content content = Rows.content(pages, group[0], page, slot, ElementKind.VERTEX, id);
        return new VertexRecord(id, content.version(), labels, content.properties());
    }

    @Override
    public @Nullable EdgeRecord edge(EdgeRef edge) {
        return new PagedAdjacency(this, Direction.OUT).recordOf(edge);
    }

    @Override
    public @Nullable EdgeRecord edge(long id) {
        Change change = version.unstoredEdges().find(Keys.record(ElementKind.EDGE, id));
        if (change != null) {
            return change.removed() ? null : (EdgeRecord) change.element();
        }
        return (EdgeRecord) pages.record(ElementKind.EDGE, id);
    }

    @Override
    public AdjacencyCursor adjacency(Direction direction) {
        return new PagedAdjacency(this, direction);
    }

    private byte[][] prefetched(IndexDefinition index, ValueVector[] keys, int count, boolean whole) {
        ByteWriter scratch = Keys.writer();
        byte[][] encoded = new byte[count][];
        for (int row = 0; row < count; row++) {
            encoded[row] = IndexKeys.prefix(index, keys, row, scratch);
        }
        Span[] group = spans.group(Family.INDEXES, index.id());
        if (group != null && count > 1) {
            Prefetch.keys(group, encoded, count, whole);
        }
        return encoded;
    }

    SpanTable spans() {
        return spans;
    }

    PageSource pages() {
        return pages;
    }

    /** 1 or 0 if that is the answer of {@link #hasLabel} for every ID of a range. */
    private long sharedVerdict(Span @Nullable [] group, int label) {
        if (group == null) {
            return 0;
        }
        IntList labels = group[0].delta().size() > 0 ? null : ((VertexPage) pages.head(group, 0)).sharedLabels();
        return labels == null ? MIXED : VertexScan.matches(labels, label) ? 1 : 0;
    }

    private Span @Nullable [] groupOf(long vertex) {
        return spans.group(Family.VERTICES, geometry.rangeOf(vertex));
    }

    private @Nullable Column column(Span[] group, int property) {
        return Rows.column(pages, group[0], (ElementPage) pages.head(group, 0), property);
    }
}
