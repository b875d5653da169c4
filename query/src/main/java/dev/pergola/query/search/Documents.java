package dev.pergola.query.search;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.SearchOptions;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.longs.LongIterator;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.Term;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** What one index holds of the vertices of one version of a graph. */
record Documents(IndexDefinition index, GraphReader graph) {
    static final String VERTEX = "vertex";
    static final String VECTOR = "vector";

    /** A hash of the vertex's ID and of what was indexed, for checks. */
    static final String FINGERPRINT = "fingerprint";

    private static final int VERTICES_PER_CALL = 1024;

    /** One for each of the index's properties, in their order. */
    static List<String> textFields(IndexDefinition index) {
        return IntStream.range(0, index.properties().size())
                .mapToObj(Integer::toString)
                .toList();
    }

    static Term keyOf(long vertex) {
        return new Term(VERTEX, new BytesRef(Keys.writer().putNumber(vertex).toBytes()));
    }

    /** The vertices with the index's label, in order. */
    LongIterator candidates() {
        IdCursor cursor = graph.scanVertices(index.label(), 1, graph.vertexIdLimit());
        ValueVector ids = new ValueVector();
        return new LongIterator() {
            private boolean more = true;
            private int position;

            @Override
            public boolean hasNext() {
                while (position == ids.size() && more) {
                    ids.clear();
                    position = 0;
                    more = cursor.appendNext(ids, VERTICES_PER_CALL);
                }
                return position < ids.size();
            }

            @Override
            public long nextLong() {
                return ids.bits()[position++];
            }
        };
    }

    /** Null if the index does not cover the vertex. */
    float @Nullable [] vectorOf(long vertex, SearchOptions.Vectors options) {
        Object value = graph.hasLabel(vertex, index.label())
                ? graph.vertexProperty(vertex, index.properties().getInt(0))
                : null;
        return value == null ? null : options.floatsOf(value, () -> "The vector of vertex " + vertex);
    }

    /** Null if the index does not cover the vertex. */
    @Nullable
    Document of(long vertex) {
        Document document = new Document();
        long hash = 0;
        if (index.search() instanceof SearchOptions.Vectors options) {
            float[] vector = vectorOf(vertex, options);
            if (vector != null) {
                document.add(new KnnFloatVectorField(VECTOR, vector));
                hash = Arrays.hashCode(vector);
            }
        } else if (graph.hasLabel(vertex, index.label())) {
            for (int i = 0; i < index.properties().size(); i++) {
                Object value = graph.vertexProperty(vertex, index.properties().getInt(i));
                for (Object item : value instanceof List<?> items ? items : Collections.singletonList(value)) {
                    if (item instanceof String text) {
                        document.add(new TextField(Integer.toString(i), text, Field.Store.NO));
                        hash = HashCommon.mix(hash + i) + text.hashCode();
                    }
                }
            }
        }
        if (document.getFields().isEmpty()) {
            return null;
        }
        document.add(new StringField(VERTEX, keyOf(vertex).bytes(), Field.Store.NO));
        document.add(new NumericDocValuesField(VERTEX, vertex));
        document.add(new NumericDocValuesField(FINGERPRINT, HashCommon.mix(HashCommon.mix(vertex) + hash)));
        return document;
    }
}
