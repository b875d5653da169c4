package dev.pergola.storage.bulk;

import dev.pergola.storage.bulk.InputElement.NewEdge;
import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.model.PropertyMap;

/**
 * Edges on their way from the parsing thread to another, in flat arrays. As objects they would be several times the
 * size, and fetching those from the other core's cache was the largest cost of a load.
 */
final class EdgeBatch {
    private static final int MAX_EDGES = 4096;
    private static final int BYTES_PER_EDGE = 64;

    /** The source of edge {@code i} is at {@code 2 * i}, and its target follows. So it is with the spaces. */
    final IdBatch ends = new IdBatch(2 * MAX_EDGES);

    final IdSpace[] spaces = new IdSpace[2 * MAX_EDGES];
    final long[] places = new long[MAX_EDGES];
    final int[] labels = new int[MAX_EDGES];
    int size;

    private final ByteWriter properties = new ByteWriter(8 * MAX_EDGES);
    private final int[] propertyStarts = new int[MAX_EDGES + 1];

    void add(NewEdge edge, ByteWriter encodedProperties) {
        spaces[ends.add(edge.sourceSpace().number(), edge.source())] = edge.sourceSpace();
        spaces[ends.add(edge.targetSpace().number(), edge.target())] = edge.targetSpace();
        places[size] = edge.place();
        labels[size] = edge.label();
        properties.putBytes(encodedProperties.array(), 0, encodedProperties.length());
        propertyStarts[++size] = properties.length();
    }

    boolean isFull() {
        return size == MAX_EDGES;
    }

    /** Roughly the bytes that its edges fill. */
    long weight() {
        return (long) BYTES_PER_EDGE * size + properties.length() + (long) Long.BYTES * ends.firstWords[ends.size];
    }

    PropertyMap properties(int edge) {
        return RecordCodec.readProperties(new ByteReader(properties.array(), propertyStarts[edge]));
    }

    ByteWriter appendProperties(int edge, ByteWriter out) {
        return out.putBytes(properties.array(), propertyStarts[edge], propertyStarts[edge + 1] - propertyStarts[edge]);
    }

    void clear() {
        ends.clear();
        properties.reset();
        size = 0;
    }
}
