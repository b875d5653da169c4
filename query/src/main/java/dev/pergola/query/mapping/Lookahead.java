package dev.pergola.query.mapping;

import dev.pergola.query.batch.Vectors;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntArraySet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.List;

/**
 * Reads the first edges of the vertices that a cursor will open next, all at once, and forgets them. The cursor then
 * finds them in the processor's cache. No answer depends on it.
 */
final class Lookahead {
    private static final int ROWS_PER_VERTEX = 4;

    private final Link[] links;
    private final TableRows tables;
    private final ValueVector edges = new ValueVector();
    private final ValueVector[] key = Vectors.create(1);

    /** What the cursor has been asked for so far. */
    private final IntSet properties = new IntArraySet();

    private boolean readsNeighbours;
    private long[] vertices = LongArrays.EMPTY_ARRAY;
    private int count;

    Lookahead(Link[] links, TableRows tables) {
        this.links = links;
        this.tables = tables;
    }

    void expect(long[] next, int from, int size) {
        vertices = LongArrays.grow(vertices, size, 0);
        System.arraycopy(next, from, vertices, 0, size);
        count = size;
    }

    void noteRead(int property) {
        properties.add(property);
    }

    void noteNeighboursRead() {
        readsNeighbours = true;
    }

    /** The label is known only when the first of the expected vertices is opened. */
    void opening(int label) {
        for (int i = 0; count > 0 && i < links.length; i++) {
            End near = links[i].near();
            if (links[i].fits(label) && near.index != null && near.sought.length == 1 && near.vertices.idsAreRows()) {
                read(links[i], near.index);
            }
        }
        count = 0;
    }

    private void read(Link link, IndexDefinition index) {
        GraphReader reader = tables.tables();
        key[0].clear();
        tables.appendColumn(link.near().sought[0], vertices, count, key[0]);
        reader.prefetchSeeks(index, key, count);
        edges.clear();
        for (int i = 0; (readsNeighbours || !properties.isEmpty()) && i < count; i++) {
            Object value = key[0].get(i);
            if (value != null) {
                reader.seek(index, IndexSpan.equalTo(List.of(value))).appendNext(edges, ROWS_PER_VERTEX);
            }
        }
        for (int property : properties) {
            reader.prefetchProperty(link.edges().columnOf(property), edges.bits(), edges.size());
        }
        if (readsNeighbours) {
            reader.prefetchProperty(link.far().columns.getInt(0), edges.bits(), edges.size());
        }
    }
}
