package dev.pergola.query.search;

import it.unimi.dsi.fastutil.longs.LongArrays;
import java.io.IOException;
import java.util.function.IntConsumer;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;

/** Which vertex each document of one of Lucene's segments stands for. Immutable. */
final class Segment {
    private final long[] vertices;

    /** The documents in the order of their vertices. */
    private final int[] byVertex;

    Segment(LeafReader reader) throws IOException {
        vertices = new long[reader.maxDoc()];
        byVertex = new int[vertices.length];
        NumericDocValues stored = DocValues.getNumeric(reader, Documents.VERTEX);
        for (int document = 0; document < vertices.length; document++) {
            vertices[document] = stored.advanceExact(document) ? stored.longValue() : 0;
            byVertex[document] = document;
        }
        LongArrays.radixSortIndirect(byVertex, vertices, false);
    }

    int size() {
        return vertices.length;
    }

    long vertexOf(int document) {
        return vertices[document];
    }

    /** Shows the vertex's documents, of which all but one have been deleted. */
    void forEachDocumentOf(long vertex, IntConsumer visitor) {
        int low = 0;
        for (int high = byVertex.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (vertices[byVertex[middle]] < vertex) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        for (; low < byVertex.length && vertices[byVertex[low]] == vertex; low++) {
            visitor.accept(byVertex[low]);
        }
    }
}
