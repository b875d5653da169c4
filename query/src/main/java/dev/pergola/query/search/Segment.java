package dev.pergola.query.search;

import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;
import java.io.IOException;
import java.util.function.LongToIntFunction;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NumericDocValues;
import org.jspecify.annotations.Nullable;

/** Which vertex each document of one of Lucene's segments stands for. Thread-safe. */
final class Segment {
    static final int NO_DOCUMENT = -1;

    private final long[] vertices;
    private @Nullable Long2IntOpenHashMap documents;

    Segment(LeafReader reader) throws IOException {
        vertices = new long[reader.maxDoc()];
        NumericDocValues stored = DocValues.getNumeric(reader, Documents.VERTEX);
        for (int document = 0; document < vertices.length; document++) {
            vertices[document] = stored.advanceExact(document) ? stored.longValue() : 0;
        }
    }

    int size() {
        return vertices.length;
    }

    long vertexOf(int document) {
        return vertices[document];
    }

    /** Gives each vertex's last document, which has replaced any others, or {@link #NO_DOCUMENT}. Made when first asked for. */
    synchronized LongToIntFunction documents() {
        if (documents == null) {
            documents = new Long2IntOpenHashMap(vertices.length);
            documents.defaultReturnValue(NO_DOCUMENT);
            for (int document = 0; document < vertices.length; document++) {
                documents.put(vertices[document], document);
            }
        }
        return documents;
    }
}
