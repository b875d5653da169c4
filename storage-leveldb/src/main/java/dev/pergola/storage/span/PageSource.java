package dev.pergola.storage.span;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.page.Column;
import dev.pergola.storage.page.ColumnPacker;
import dev.pergola.storage.page.EdgePacker;
import dev.pergola.storage.page.EdgePage;
import dev.pergola.storage.page.ElementPage;
import dev.pergola.storage.page.IndexPacker;
import dev.pergola.storage.page.IndexPage;
import dev.pergola.storage.page.PackedSpan;
import dev.pergola.storage.page.Page;
import dev.pergola.storage.page.PageCache;
import dev.pergola.storage.page.VertexPacker;
import dev.pergola.storage.page.VertexPage;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The pages that serve one snapshot: from the cache, else from their stored form, else packed from the snapshot's keys.
 * Thread-safe; two threads that miss at once both load.
 */
public final class PageSource {
    private final KeyView view;
    private final PageCache cache;
    private final PageGeometry geometry;
    private final Schema schema;
    private final long sequence;

    /** The header is the one that the view holds. */
    public PageSource(KeyView view, PageCache cache, GraphHeader header) {
        this.view = view;
        this.cache = cache;
        this.geometry = header.geometry();
        this.schema = header.schema();
        this.sequence = header.sequence();
    }

    /** The snapshot's keys, for what no page holds. */
    public KeyView view() {
        return view;
    }

    /** The head page of the span at a position in its group. */
    public Page head(Span[] group, int position) {
        Page head = group[position].base.head;
        return head != null && head.serves(sequence) ? head : loadHead(group, position);
    }

    /** The element with exactly this key among an index's spans, their deltas included, or 0. */
    public long ownerOf(Span[] group, byte[] key) {
        int position = Span.covering(group, key);
        Delta delta = group[position].delta();
        Change change = delta.size() == 0 ? null : delta.find(key);
        return change != null ? change.owner() : ((IndexPage) head(group, position)).ownerOf(key);
    }

    /** The head page that the cache holds for a span, whichever snapshot it serves: good only for a prefetch. */
    public static @Nullable Page cachedHead(Span span) {
        return span.base.head;
    }

    /** The column at a place of a head page that {@link #head} gave for this span. */
    public Column column(Span span, ElementPage head, int place) {
        Column column = head.pageAt(place);
        if (column != null && column.serves(sequence)) {
            return column;
        }
        return span.base.origin == SpanBase.Origin.STORED
                ? loadStoredColumn(span, head, place)
                : packColumns(span, head)[place];
    }

    /**
     * Whether to read one value of an edge from its record. Packing the columns of a span that has no stored pages, as
     * after a kill, takes a seek for each of its edges, so it waits until enough of them have been wanted.
     */
    public boolean prefersRecord(Span span, EdgePage head, int property) {
        int place = span.base.origin == SpanBase.Origin.KEYS ? head.placeOf(property) : -1;
        if (place < 0) {
            return false;
        }
        Column column = head.pageAt(place);
        return (column == null || !column.serves(sequence)) && head.mayReadRecord();
    }

    /** Whether reading a whole row from the columns is likely to be cheaper than reading its record. */
    public boolean hasColumnsAtHand(Span span, ElementPage head) {
        if (span.base.origin == SpanBase.Origin.STORED && !cache.isCrowded()) {
            return true;
        }
        for (int place = 0; place < head.columnCount(); place++) {
            if (head.pageAt(place) == null) {
                return false;
            }
        }
        return true;
    }

    /** Every column of the head page, reading the records at most once. */
    Column[] columns(Span span, ElementPage head) {
        Column[] columns = new Column[head.columnCount()];
        for (int place = 0; place < columns.length; place++) {
            Column column = head.pageAt(place);
            if (column != null && column.serves(sequence)) {
                columns[place] = column;
            } else if (span.base.origin == SpanBase.Origin.STORED) {
                columns[place] = loadStoredColumn(span, head, place);
            } else {
                return packColumns(span, head);
            }
        }
        return columns;
    }

    /** The element as the snapshot's keys have it, whatever a transaction has changed since. */
    public @Nullable ElementRecord record(ElementKind kind, long id) {
        LoadWatch.check();
        KeyValue entry = view.find(Keys.record(kind, id));
        return entry == null ? null : RecordCodec.decode(kind, id, entry.value());
    }

    private Page loadHead(Span[] group, int position) {
        LoadWatch.check();
        Span span = group[position];
        byte[] from = span.firstKey();
        Page head;
        if (span.base.origin == SpanBase.Origin.STORED) {
            byte[] stored = stored(PackedSpan.headKey(from));
            head = switch (Family.of(from)) {
                case VERTICES -> VertexPage.decode(stored);
                case OUT, IN -> EdgePage.decode(stored);
                case INDEXES -> IndexPage.decode(stored);
            };
        } else if (span.base.origin == SpanBase.Origin.EMPTY) {
            head = packHead(from, List.of(), Page.ALWAYS);
        } else {
            byte[] until =
                    position + 1 < group.length ? group[position + 1].firstKey() : Family.groupStart(from, 1, geometry);
            head = packHead(from, view.scan(from, until), sequence);
        }
        cache.admitWithColumns(head, span.base, 0);
        return head;
    }

    private Page packHead(byte[] firstKey, Iterable<KeyValue> entries, long asOf) {
        List<PackedSpan> packed = new ArrayList<>(1);
        Family family = Family.of(firstKey);
        if (family == Family.VERTICES) {
            VertexPacker packer = new VertexPacker(geometry, asOf, packed::add);
            packer.start(family.groupOf(firstKey, geometry));
            entries.forEach(entry -> packer.add((VertexRecord) decodeVertex(entry)));
            packer.finish();
        } else if (family == Family.INDEXES) {
            IndexPacker packer = new IndexPacker(firstKey, Integer.MAX_VALUE, asOf, packed::add);
            entries.forEach(entry -> packer.add(entry.key(), entry.key().length, IndexKeys.ownerOf(entry.value())));
            packer.finish();
        } else {
            Direction direction = family == Family.OUT ? Direction.OUT : Direction.IN;
            EdgePacker packer = new EdgePacker(geometry, direction, Integer.MAX_VALUE, asOf, packed::add);
            packer.start(firstKey);
            for (KeyValue entry : entries) {
                ByteReader key = new ByteReader(entry.key(), 1);
                packer.add(key.getNumber(), key.getInt(), key.getNumber(), key.getNumber());
            }
            packer.finish();
        }
        Page head = packed.get(0).head();
        // Which properties these edges have is only in their records, and a traversal should not wait for those.
        return family == Family.OUT ? ((EdgePage) head).withColumnsFor(everyEdgeProperty()) : head;
    }

    private int[] everyEdgeProperty() {
        IntStream held = IntStream.range(0, schema.properties().size())
                .filter(property -> schema.kindsHeld(ElementKind.EDGE, property) != 0);
        return IntStream.concat(held, IntStream.of(ElementPage.VERSION)).toArray();
    }

    private Column loadStoredColumn(Span span, ElementPage head, int place) {
        LoadWatch.check();
        Column column = Column.decode(stored(PackedSpan.columnKey(span.firstKey(), head.propertyAt(place))));
        cache.admit(column, head, place);
        return column;
    }

    /** A row whose record has changed since the head was made is in the delta, so its value here is never read. */
    private Column[] packColumns(Span span, ElementPage head) {
        LoadWatch.check();
        ColumnPacker packer = new ColumnPacker();
        if (head instanceof EdgePage edges) {
            for (int row = 0; row < edges.rows(); row++) {
                ElementRecord edge = record(ElementKind.EDGE, edges.edges().get(row));
                if (edge != null) {
                    packer.add(row, edge.version(), edge.properties());
                }
            }
        } else {
            for (KeyValue entry : view.scan(span.firstKey(), Family.groupStart(span.firstKey(), 1, geometry))) {
                ElementRecord vertex = decodeVertex(entry);
                packer.add(geometry.slotOf(vertex.id()), vertex.version(), vertex.properties());
            }
        }
        Column[] columns = packer.pack(head, sequence);
        for (int place = 0; place < columns.length; place++) {
            cache.admit(columns[place], head, place);
        }
        return columns;
    }

    private byte[] stored(byte[] key) {
        KeyValue entry = view.find(key);
        if (entry == null) {
            throw ByteReader.damaged("a stored page is missing");
        }
        return entry.value();
    }

    private static ElementRecord decodeVertex(KeyValue entry) {
        return RecordCodec.decode(ElementKind.VERTEX, Keys.numberOf(entry.key()), entry.value());
    }
}
