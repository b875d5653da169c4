package dev.pergola.query.mapping;

import static dev.pergola.query.mapping.TableRows.NO_VERTEX;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.span.LoadWatch;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A vertex's edges, table by table, in the order of each table's index. Its key leads to the rows, and a row's key to the
 * neighbour. Where constraints make every row an edge, neighbours are looked up only if they are asked for.
 */
final class MappedAdjacency implements AdjacencyCursor {
    private static final long ANY_NEIGHBOUR = -1;

    /** An edge between two vertices is looked for at the second if the first has more rows than this, and it has fewer. */
    private static final int FEW_ROWS = 32;

    private final Link[] links;
    private final TableRows tables;
    private final ScanFallback fallback;
    private final ValueVector found = new ValueVector();
    private ValueVector[] keys = {};
    private @Nullable Lookahead ahead;

    private long vertex;
    private int label;
    private long onlyTo;
    private int position;
    private @Nullable IdCursor rows;

    /** Whether the rows are those of the wanted neighbour, and not of the vertex. */
    private boolean turned;

    private int capacity;
    private int length;
    private long[] neighbours = LongArrays.EMPTY_ARRAY;
    private boolean neighboursKnown;

    MappedAdjacency(Link[] links, TableRows tables, ScanFallback fallback) {
        this.links = links;
        this.tables = tables;
        this.fallback = fallback;
        this.position = links.length;
    }

    @Override
    public void open(long from, int edgeLabel) {
        open(from, edgeLabel, ANY_NEIGHBOUR);
    }

    @Override
    public void open(long from, int edgeLabel, long neighbour) {
        if (ahead != null) {
            ahead.opening(edgeLabel);
        }
        vertex = from;
        label = edgeLabel;
        onlyTo = neighbour;
        position = -1;
        rows = null;
        capacity = Batch.FIRST_SIZE;
    }

    @Override
    public void prefetch(long[] vertices, int from, int count) {
        ahead = ahead == null ? new Lookahead(links, tables) : ahead;
        ahead.expect(vertices, from, count);
    }

    @Override
    public int nextRun() {
        length = 0;
        while (length == 0) {
            IdCursor current = rows != null ? rows : nextTable();
            if (current == null) {
                return 0;
            } else if (rows != null) {
                // A caller that only counts, or rows that are no edges, would keep the query from its clock.
                LoadWatch.check();
                capacity = Batch.sizeAfter(capacity);
            }
            found.clear();
            rows = current.appendNext(found, capacity) ? current : null;
            length = found.size();
            neighboursKnown = false;
            if (length > 0 && (onlyTo != ANY_NEIGHBOUR || !links[position].far().certain)) {
                keepEdges();
            }
        }
        return length;
    }

    @Override
    public long neighbour(int at) {
        return neighbours()[at];
    }

    @Override
    public long edgeId(int at) {
        return links[position].edges().idOf(found.bits()[at]);
    }

    @Override
    public int label(int at) {
        return links[position].label();
    }

    @Override
    public void copyNeighbours(int from, int count, long[] into, int at) {
        System.arraycopy(neighbours(), from, into, at, count);
    }

    @Override
    public void appendProperty(int property, int from, int count, ValueVector into) {
        if (ahead != null) {
            ahead.noteRead(property);
        }
        long[] wanted = from == 0 ? found.bits() : Arrays.copyOfRange(found.bits(), from, from + count);
        tables.appendProperty(links[position].edges(), property, wanted, count, into);
    }

    private @Nullable IdCursor nextTable() {
        while (position + 1 < links.length) {
            Link link = links[++position];
            if (link.fits(label)
                    && tables.has(link.near().vertices, vertex)
                    && (onlyTo == ANY_NEIGHBOUR || tables.has(link.far().vertices, onlyTo))) {
                turned = onlyTo != ANY_NEIGHBOUR && farEndHasFewer(link);
                return turned ? rowsAt(link.far(), onlyTo) : rowsAt(link.near(), vertex);
            }
        }
        return null;
    }

    /** Reads both ends' entries by turns, so it takes as long as the shorter list does. */
    private boolean farEndHasFewer(Link link) {
        if (link.far().index == null) {
            return false;
        }
        IdCursor near = rowsAt(link.near(), vertex);
        IdCursor far = null;
        for (found.clear(); near.appendNext(found, FEW_ROWS); found.clear()) {
            far = far == null ? rowsAt(link.far(), onlyTo) : far;
            if (!far.appendNext(found, FEW_ROWS)) {
                return true;
            }
        }
        return false;
    }

    private IdCursor rowsAt(End end, long at) {
        long row = end.vertices.rowOf(at);
        if (end.ownRow && end.certain) {
            return (into, limit) -> {
                into.appendBits(ValueVector.Layout.VERTICES, row);
                return false;
            };
        }
        Object[] key = new Object[end.sought.length];
        for (int i = 0; i < key.length; i++) {
            Object value = tables.tables().vertexProperty(row, end.sought[i]);
            if (value == null) {
                return IdCursor.NONE;
            }
            key[i] = value;
        }
        return end.index == null
                ? fallback.rowsAt(end, key)
                : tables.tables().seek(end.index, IndexSpan.equalTo(List.of(key)));
    }

    /** Drops the rows whose other end is missing, or is not the wanted one. */
    private void keepEdges() {
        long[] ends = findEnds(turned ? links[position].near() : links[position].far());
        long wanted = turned ? vertex : onlyTo;
        long[] edgeRows = found.bits();
        int kept = 0;
        for (int i = 0; i < length; i++) {
            if (wanted == ANY_NEIGHBOUR ? ends[i] != NO_VERTEX : ends[i] == wanted) {
                edgeRows[kept] = edgeRows[i];
                ends[kept++] = turned ? onlyTo : ends[i];
            }
        }
        length = kept;
    }

    private long[] neighbours() {
        return neighboursKnown ? neighbours : findEnds(links[position].far());
    }

    private long[] findEnds(End end) {
        neighbours = LongArrays.grow(neighbours, length, 0);
        keys = keys.length == end.columns.size() ? keys : Vectors.create(end.columns.size());
        tables.findEnds(end, found.bits(), length, keys, neighbours);
        neighboursKnown = true;
        if (ahead != null) {
            ahead.noteNeighboursRead();
        }
        return neighbours;
    }
}
