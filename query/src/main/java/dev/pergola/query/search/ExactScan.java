package dev.pergola.query.search;

import dev.pergola.query.budget.Meter;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.value.ValueVector;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.IntConsumer;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.VectorScorer;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Compares every vector of one segment that the filter accepts. A range index, if one serves, says which may be. */
final class ExactScan {
    private static final int DOCUMENTS_PER_STEP = 1024;

    /** A segment this small is tested in less time than a seek may take. */
    private static final int LEAST_SIZE_FOR_SEEK = 4 * DOCUMENTS_PER_STEP;

    private static final int DIMENSIONS_PER_UNIT_OF_WORK = 16;

    private final Visible visible;
    private final Segment segment;
    private final float[] vector;
    private final VectorScorer scorer;
    private final Filter filter;
    private final Best best;
    private final Meter meter;
    private final Search.Figures figures;
    private final Deque<IdCursor> seeks = new ArrayDeque<>();

    /** The documents that the seeks have found. Null if there are no seeks. */
    private final @Nullable FixedBitSet sought;

    private final long[] vertices;
    private final int[] documents;
    private int next;

    ExactScan(
            LeafReader reader,
            Visible visible,
            float[] vector,
            Filter filter,
            Best best,
            Meter meter,
            Search.Figures figures)
            throws IOException {
        this.visible = visible;
        this.segment = visible.segment();
        this.vector = vector;
        this.scorer = reader.getFloatVectorValues(Documents.VECTOR).scorer(vector);
        this.filter = filter;
        this.best = best;
        this.meter = meter;
        this.figures = figures;
        this.vertices = new long[Math.min(segment.size(), DOCUMENTS_PER_STEP)];
        this.documents = new int[vertices.length];
        List<IdCursor> cursors = segment.size() < LEAST_SIZE_FOR_SEEK ? null : filter.seeks();
        this.sought = cursors == null ? null : new FixedBitSet(segment.size());
        seeks.addAll(cursors == null ? List.of() : cursors);
    }

    static void charge(int compared, float[] vector, Meter meter, Search.Figures figures) {
        figures.add("exact_candidates", compared);
        meter.visitVertices(compared);
        meter.work((long) compared * (1 + vector.length / DIMENSIONS_PER_UNIT_OF_WORK));
    }

    /** Returns whether it is done. */
    boolean step() throws IOException {
        if (sought != null && !seeks.isEmpty()) {
            seekMore(sought);
            return false;
        }
        int count = 0;
        for (int looked = 0; looked < documents.length && skipToCandidate(); looked++, next++) {
            if (visible.has(next)) {
                vertices[count] = segment.vertexOf(next);
                documents[count++] = next;
            }
        }
        int accepted = filter.keepAccepted(vertices, documents, count);
        for (int i = 0; i < accepted; i++) {
            scorer.iterator().advance(documents[i]);
            best.offer(vertices[i], scorer.score());
        }
        meter.work(documents.length);
        charge(accepted, vector, meter, figures);
        return !skipToCandidate();
    }

    private void seekMore(FixedBitSet into) {
        ValueVector found = new ValueVector();
        if (!seeks.element().appendNext(found, DOCUMENTS_PER_STEP)) {
            seeks.remove();
        }
        IntConsumer note = into::set;
        for (int i = 0; i < found.size(); i++) {
            segment.forEachDocumentOf(found.bits()[i], note);
        }
        meter.work(1L + found.size());
    }

    private boolean skipToCandidate() {
        if (sought != null && next < segment.size()) {
            next = sought.nextSetBit(next);
        }
        return next < segment.size();
    }
}
