package dev.pergola.query.mapping;

import static dev.pergola.query.mapping.TableRows.NO_VERTEX;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Budget;
import dev.pergola.storage.access.AccessPaths;
import dev.pergola.storage.access.AdjacencyCursor;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.span.LoadWatch;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of the tables, read as a graph by one statement: it holds that statement's {@link ScanFallback}. It is
 * thread-safe if the tables' reader is.
 */
public final class MappedGraph implements GraphReader {
    private final Mapping mapping;
    private final GraphReader tables;
    private final TableRows rows;
    private final ScanFallback fallback;
    private final Elements[] vertexTables;

    public MappedGraph(Mapping mapping, GraphReader tables, Budget budget) {
        this.mapping = mapping;
        this.tables = tables;
        this.rows = new TableRows(tables, budget);
        this.fallback = new ScanFallback(rows);
        this.vertexTables = mapping.vertexTables(ANY_LABEL);
    }

    @Override
    public Schema schema() {
        return mapping.schema();
    }

    @Override
    public long sequence() {
        return tables.sequence();
    }

    @Override
    public long vertexIdLimit() {
        return tables.vertexIdLimit() * mapping.vertexStride();
    }

    @Override
    public AccessPaths paths() {
        return new MappedPaths(mapping, tables, fallback);
    }

    /** Reads an edge table unless constraints make each of its rows an edge. */
    @Override
    public long count(ElementKind kind, int label) {
        long count = 0;
        if (kind == ElementKind.VERTEX) {
            for (Elements table : mapping.vertexTables(label)) {
                count += tables.count(ElementKind.VERTEX, table.table.label());
            }
            return count;
        }
        for (Link link : mapping.links(Direction.OUT)) {
            if (link.fits(label)) {
                count += link.complete()
                        ? tables.count(ElementKind.VERTEX, link.edges().table.label())
                        : countEdges(link);
            }
        }
        return count;
    }

    @Override
    public long estimate(ElementKind kind, int label) {
        long estimate = 0;
        if (kind == ElementKind.VERTEX) {
            for (Elements table : mapping.vertexTables(label)) {
                estimate += tables.estimate(ElementKind.VERTEX, table.table.label());
            }
        } else {
            for (Link link : mapping.links(Direction.OUT)) {
                estimate += link.fits(label)
                        ? tables.estimate(ElementKind.VERTEX, link.edges().table.label())
                        : 0;
            }
        }
        return estimate;
    }

    @Override
    public GraphStatistics statistics() {
        return mapping.statistics(tables);
    }

    /** It includes rows that turn out to be no edges, for which {@link #edge(long)} is null. */
    @Override
    public IdCursor scanEdges(int label) {
        return ElementCursors.inTurn(mapping.tablesWith(ElementKind.EDGE, label).stream()
                .map(table -> ElementCursors.ofRows(rows.scan(table), table, ElementKind.EDGE))
                .toList());
    }

    @Override
    public IdCursor scanVertices(int label, long fromId, long untilId) {
        return ElementCursors.merged(Arrays.stream(mapping.vertexTables(label))
                .map(table -> ElementCursors.ofRows(
                        tables.scanVertices(
                                table.table.label(), table.firstRowFrom(fromId), table.firstRowFrom(untilId)),
                        table,
                        ElementKind.VERTEX))
                .toList());
    }

    /** For a label over several tables, the elements come table by table. */
    @Override
    public IdCursor seek(IndexDefinition index, IndexSpan span) {
        List<MappedIndexes.Part> parts = mapping.indexes().partsOf(index);
        return parts.size() == 1
                ? seek(parts.get(0), index.kind(), span)
                : ElementCursors.inTurn(parts.stream()
                        .map(part -> seek(part, index.kind(), span))
                        .toList());
    }

    @Override
    public boolean hasLabel(long vertex, int label) {
        return tableOf(vertex, mapping.vertexTables(label)) != null;
    }

    @Override
    public void testLabel(int label, long[] vertices, int count, long[] into) {
        Elements[] members = mapping.vertexTables(label);
        if (members.length == 1 && members[0].idsAreRows()) {
            tables.testLabel(members[0].table.label(), vertices, count, into);
        } else {
            GraphReader.super.testLabel(label, vertices, count, into);
        }
    }

    @Override
    public boolean everyVertexHas(int label) {
        return mapping.vertexTables(label).length == vertexTables.length;
    }

    @Override
    public @Nullable Object vertexProperty(long vertex, int property) {
        Elements table = tableOf(vertex, vertexTables);
        return table == null ? null : rows.property(table, property, table.rowOf(vertex));
    }

    /** Reads each stretch of vertices that lie in one table as a column. */
    @Override
    public void appendVertexProperty(int property, long[] vertices, int count, ValueVector into) {
        Elements first = count == 0 ? null : tableOf(vertices[0], vertexTables);
        if (first != null && first.idsAreRows() && allIn(first, vertices, count)) {
            rows.appendProperty(first, property, vertices, count, into);
            return;
        }
        long[] stretch = new long[count];
        for (int from = 0; from < count; ) {
            Elements table = tableOf(vertices[from], vertexTables);
            if (table == null) {
                into.appendNull();
                from++;
                continue;
            }
            int length = 0;
            do {
                stretch[length++] = table.rowOf(vertices[from++]);
            } while (from < count && rows.has(table, vertices[from]));
            rows.appendProperty(table, property, stretch, length, into);
        }
    }

    @Override
    public @Nullable Object edgeProperty(EdgeRef edge, int property) {
        Elements table = mapping.linkOf(edge.id()).edges();
        return rows.property(table, property, table.rowOf(edge.id()));
    }

    @Override
    public @Nullable VertexRecord vertex(long id) {
        Elements table = tableOf(id, vertexTables);
        VertexRecord row = table == null ? null : tables.vertex(table.rowOf(id));
        return table == null || row == null
                ? null
                : new VertexRecord(id, row.version(), table.labels, rows.properties(table, row));
    }

    @Override
    public @Nullable EdgeRecord edge(EdgeRef edge) {
        Elements table = mapping.linkOf(edge.id()).edges();
        VertexRecord row = tables.vertex(table.rowOf(edge.id()));
        return row == null
                ? null
                : new EdgeRecord(
                        edge.id(),
                        row.version(),
                        edge.label(),
                        edge.source(),
                        edge.target(),
                        rows.properties(table, row));
    }

    @Override
    public @Nullable EdgeRecord edge(long id) {
        Link link = id <= 0 || mapping.links(Direction.OUT).length == 0 ? null : mapping.linkOf(id);
        if (link == null || !rows.has(link.edges(), id)) {
            return null;
        }
        long[] row = {link.edges().rowOf(id)};
        long source = rows.findEnds(link.near(), row, 1)[0];
        long target = rows.findEnds(link.far(), row, 1)[0];
        return source == NO_VERTEX || target == NO_VERTEX ? null : edge(new EdgeRef(id, link.label(), source, target));
    }

    @Override
    public AdjacencyCursor adjacency(Direction direction) {
        return new MappedAdjacency(mapping.links(direction), rows, fallback);
    }

    private IdCursor seek(MappedIndexes.Part part, ElementKind kind, IndexSpan span) {
        return ElementCursors.ofRows(tables.seek(part.index(), span), part.elements(), kind);
    }

    private @Nullable Elements tableOf(long vertex, Elements[] candidates) {
        for (Elements table : candidates) {
            if (rows.has(table, vertex)) {
                return table;
            }
        }
        return null;
    }

    private boolean allIn(Elements table, long[] vertices, int count) {
        long[] verdicts = new long[count];
        tables.testLabel(table.table.label(), vertices, count, verdicts);
        long all = 1;
        for (long verdict : verdicts) {
            all &= verdict;
        }
        return all == 1;
    }

    private long countEdges(Link link) {
        long count = 0;
        IdCursor scan = rows.scan(link.edges());
        ValueVector batch = new ValueVector();
        for (boolean more = true; more; batch.clear()) {
            LoadWatch.check();
            more = scan.appendNext(batch, Batch.FULL_SIZE);
            long[] sources = rows.findEnds(link.near(), batch.bits(), batch.size());
            long[] targets = rows.findEnds(link.far(), batch.bits(), batch.size());
            for (int i = 0; i < sources.length; i++) {
                count += sources[i] != NO_VERTEX && targets[i] != NO_VERTEX ? 1 : 0;
            }
        }
        return count;
    }
}
