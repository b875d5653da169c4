package dev.pergola.storage.access;

import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphStatistics;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One unchanging version of a graph, valid while its snapshot is held. A snapshot's reader is thread-safe; its cursors,
 * and a transaction's reader, serve one thread at a time. An unknown label matches nothing, and an unknown property, or
 * one of an element that is not there, is NULL.
 */
public interface GraphReader {
    /** Stands for every label, and for none. */
    int ANY_LABEL = -2;

    Schema schema();

    /** The number of the last commit that this version holds. */
    long sequence();

    /** Every vertex ID is at least 1 and below this. */
    long vertexIdLimit();

    /** The exact number of elements with a label, in constant time. */
    long count(ElementKind kind, int label);

    /** The same number for planning: a transaction does not come to depend on it. */
    long estimate(ElementKind kind, int label);

    /** The last sample of the graph, for planning. A transaction does not come to depend on it. */
    GraphStatistics statistics();

    /** Whether the graph has changed so much since a sample of it that the sample is stale. */
    default boolean hasOutgrown(GraphStatistics sample) {
        return sample.isStale(sequence() - sample.sequence(), schema(), this::estimate);
    }

    /** The IDs of the edges with a label, which is not {@link #ANY_LABEL}. They are read from disk. */
    IdCursor scanEdges(int label);

    /** The vertices with a label whose IDs are in {@code [fromId, untilId)}, in order of ID. */
    IdCursor scanVertices(int label, long fromId, long untilId);

    /** The elements in a span of a ready index, in its order, or against it if the span says so. */
    IdCursor seek(IndexDefinition index, IndexSpan span);

    /**
     * Looks up the first {@code count} rows of the keys in a ready, unique index of vertices. It has a vector for each of
     * the index's properties. Sets {@code into} to the vertex with each key, or to 0 if there is none or a part is NULL.
     */
    default void findOwners(IndexDefinition index, ValueVector[] keys, int count, long[] into) {
        ValueVector found = new ValueVector();
        for (int row = 0; row < count; row++) {
            List<Object> key = new ArrayList<>(keys.length);
            for (int i = 0; i < keys.length && !keys[i].isNull(row); i++) {
                key.add(keys[i].get(row));
            }
            found.clear();
            IdCursor owner = key.size() < keys.length ? null : seek(index, IndexSpan.equalTo(key));
            while (owner != null && owner.appendNext(found, 1) && found.size() == 0) {
                // The key may lie in the next span.
            }
            into[row] = found.size() == 0 ? 0 : found.bits()[0];
        }
    }

    /** A hint that these leading properties of an index will be sought next. It reads nothing from disk. */
    default void prefetchSeeks(IndexDefinition index, ValueVector[] keys, int count) {}

    /** The same for a property of some vertices. */
    default void prefetchProperty(int property, long[] vertices, int count) {}

    default AccessPaths paths() {
        return schema().hasCatalog() ? new AccessPaths.OfTables(schema()) : AccessPaths.NATIVE;
    }

    /** Null if the vertex is not there. It need not read the properties, as {@link #vertex} does. */
    default @Nullable IntList labelsOf(long vertex) {
        VertexRecord record = vertex(vertex);
        return record == null ? null : record.labels();
    }

    /** Whether the vertex is there and has the label. */
    boolean hasLabel(long vertex, int label);

    /** Sets {@code into} to 1 or 0 for each of the first {@code count} vertices, as {@link #hasLabel} would. */
    default void testLabel(int label, long[] vertices, int count, long[] into) {
        for (int i = 0; i < count; i++) {
            into[i] = hasLabel(vertices[i], label) ? 1 : 0;
        }
    }

    /** True if the vertices that this reader yields need no test for the label. */
    boolean everyVertexHas(int label);

    @Nullable
    Object vertexProperty(long vertex, int property);

    /** Appends the property of each of the first {@code count} vertices. */
    void appendVertexProperty(int property, long[] vertices, int count, ValueVector into);

    /** Searches the source's page. While expanding, {@link AdjacencyCursor#appendProperty} is faster. */
    @Nullable
    Object edgeProperty(EdgeRef edge, int property);

    @Nullable
    VertexRecord vertex(long id);

    @Nullable
    EdgeRecord edge(EdgeRef edge);

    /** An edge by its ID alone, which costs a read from disk. */
    @Nullable
    EdgeRecord edge(long id);

    /** A cursor to open on one vertex after another. */
    AdjacencyCursor adjacency(Direction direction);
}
