package dev.pergola.query.search;

import java.io.IOException;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.store.RandomAccessInput;
import org.apache.lucene.util.hnsw.RandomAccessVectorValues;
import org.apache.lucene.util.hnsw.RandomVectorScorer;

/** Scores the vectors of one segment against a question. Every document has one, so they share their numbers. */
final class StoredVectors implements RandomVectorScorer {
    private static final int CACHE_LINE_BYTES = 64;

    /** The processor sees by itself that a longer vector is being read in order. */
    private static final int MOST_BYTES_FETCHED = 1024;

    private final RandomAccessVectorValues.Floats values;
    private final RandomAccessInput bytes;
    private final VectorQuestion question;

    /** Only keeps the reads from being compiled away. */
    @SuppressWarnings("UnusedVariable")
    private int fetched;

    StoredVectors(LeafReader reader, VectorQuestion question) throws IOException {
        this.values = (RandomAccessVectorValues.Floats) reader.getFloatVectorValues(Documents.VECTOR);
        this.bytes = values.getSlice().randomAccessSlice(0, values.getSlice().length());
        this.question = question;
    }

    /**
     * Brings vectors into the processor's cache. Waiting for memory costs several times what comparing a vector does,
     * and these waits overlap, as those of one score after another cannot.
     */
    void fetch(int[] documents, int from, int until) throws IOException {
        int length = values.getVectorByteLength();
        int last = Math.min(length, MOST_BYTES_FETCHED) - 1;
        int sum = 0;
        for (int i = from; i < until; i++) {
            long start = (long) documents[i] * length;
            for (int offset = 0; offset < last; offset += CACHE_LINE_BYTES) {
                sum += bytes.readByte(start + offset);
            }
            sum += bytes.readByte(start + last);
        }
        fetched += sum;
    }

    @Override
    public float score(int document) throws IOException {
        return question.scoreOf(values.vectorValue(document));
    }

    @Override
    public int maxOrd() {
        return values.size();
    }
}
