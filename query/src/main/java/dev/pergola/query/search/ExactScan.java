package dev.pergola.query.search;

import dev.pergola.query.budget.Meter;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.value.ValueVector;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.LongToIntFunction;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Compares every vector of one segment that the filter accepts. A range index, if one serves, says which may be. */
final class ExactScan {
    private static final int DOCUMENTS_PER_STEP = 1024;

    /** A segment this small is tested in less time than a seek may take. */
    private static final int LEAST_SIZE_FOR_SEEK = 4 * DOCUMENTS_PER_STEP;

    private static final int DIMENSIONS_PER_UNIT_OF_WORK = 16;
    private static final int VECTORS_PER_FETCH = 32;

    private final Visible visible;
    private final Segment segment;
    private final float[] vector;
    private final StoredVectors stored;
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
            StoredVectors stored,
            Visible visible,
            float[] vector,
            Filter filter,
            Best best,
            Meter meter,
            Search.Figures figures) {
        this.visible = visible;
        this.segment = visible.segment();
        this.vector = vector;
        this.stored = stored;
        this.best = best;
        this.meter = meter;
        this.figures = figures;
        this.vertices = new long[Math.min(segment.size(), DOCUMENTS_PER_STEP)];
        this.documents = new int[vertices.length];
        Filter.Seek seek = segment.size() < LEAST_SIZE_FOR_SEEK ? null : filter.seek();
        this.filter = seek == null ? filter : seek.rest();
        this.sought = seek == null ? null : new FixedBitSet(segment.size());
        seeks.addAll(seek == null ? List.of() : seek.cursors());
    }

    static void charge(int compared, float[] vector, Meter meter, Search.Figures figures) {
        figures.add("exact_candidates", compared);
        meter.findCandidates(compared);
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
            if (i % VECTORS_PER_FETCH == 0) {
                stored.fetch(documents, i, Math.min(accepted, i + VECTORS_PER_FETCH));
            }
            best.offer(vertices[i], stored.score(documents[i]));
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
        LongToIntFunction documentOf = segment.documents();
        for (int i = 0; i < found.size(); i++) {
            int document = documentOf.applyAsInt(found.bits()[i]);
            if (document != Segment.NO_DOCUMENT) {
                into.set(document);
            }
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
