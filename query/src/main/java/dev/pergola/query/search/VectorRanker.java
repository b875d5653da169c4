package dev.pergola.query.search;

import dev.pergola.query.budget.Meter;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TopKnnCollector;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.hnsw.HnswGraphSearcher;
import org.jspecify.annotations.Nullable;

/**
 * Ranks by similarity, a segment at a time. It walks a segment's HNSW graph, and tests the filter on the way. Where the
 * filter leaves fewer vectors than a walk would meet, or a walk finds too few, it compares those that are left instead.
 */
final class VectorRanker implements Search.Ranker {
    /** About how many vectors a walk meets for each candidate that it keeps, and on its way down to the first. */
    private static final int MET_PER_CANDIDATE = 16;

    private static final int MET_ON_THE_WAY = 512;

    private static final int SAMPLE = 128;
    private static final double GOLDEN_RATIO = 0.6180339887498949;
    private static final int RECENT_PER_STEP = 1024;

    private final View view;
    private final VectorQuestion question;
    private final Filter filter;
    private final Best best;
    private final Meter meter;
    private final Search.Figures figures;
    private int segment;
    private int nextRecent;
    private @Nullable ExactScan scan;

    VectorRanker(View view, VectorQuestion question, Filter filter, Best best, Meter meter, Search.Figures figures) {
        this.view = view;
        this.question = question;
        this.filter = filter;
        this.best = best;
        this.meter = meter;
        this.figures = figures;
    }

    @Override
    public boolean step() throws IOException {
        if (scan != null) {
            scan = scan.step() ? null : scan;
        } else if (segment < view.segments().size()) {
            LeafReader reader = view.searcher().getLeafContexts().get(segment).reader();
            Segment current = view.segments().get(segment++);
            Visible visible = new Visible(current, reader.getLiveDocs(), view.hidden());
            StoredVectors stored = new StoredVectors(reader, question);
            if (question.exact() || !walk(reader, stored, visible)) {
                scan = new ExactScan(stored, visible, question.vector(), filter, best, meter, figures);
            }
        } else {
            compareRecent();
        }
        return scan == null
                && segment == view.segments().size()
                && nextRecent == view.recentVectors().size();
    }

    @Override
    public double shown(double score) {
        return Closeness.shown(question.options().similarity(), score);
    }

    /** False if it offered nothing, and the segment has to be scanned. */
    private boolean walk(LeafReader reader, StoredVectors stored, Visible visible) throws IOException {
        Segment documents = visible.segment();
        double share = (double) reader.numDocs() / documents.size() * acceptedShare(documents);
        double left = share * documents.size();
        if (left * share <= MET_ON_THE_WAY + (double) MET_PER_CANDIDATE * question.candidates()) {
            return false;
        }
        // Past this, as when all that the filter accepts lies far away, a scan would have been done already.
        int mostMet = filter.isEmpty() ? Integer.MAX_VALUE : (int) Math.min(documents.size(), 2 * left);
        TopKnnCollector nearest = new TopKnnCollector(question.candidates(), mostMet);
        HnswGraphSearcher.search(stored, nearest, new FetchingGraph(reader, stored), new Bits() {
            @Override
            public boolean get(int document) {
                meter.work(MET_PER_CANDIDATE);
                return visible.has(document) && filter.accepts(documents.vertexOf(document));
            }

            @Override
            public int length() {
                return documents.size();
            }
        });
        figures.add("hnsw_candidates", nearest.visitedCount());
        meter.findCandidates(nearest.visitedCount());
        meter.visitVertices(nearest.visitedCount());
        if (nearest.earlyTerminated() || nearest.numCollected() < question.wanted()) {
            return false;
        }
        for (ScoreDoc found : nearest.topDocs().scoreDocs) {
            best.offer(documents.vertexOf(found.doc), found.score);
        }
        return true;
    }

    /** From a sample that is spread evenly, yet in step with no pattern in the IDs. */
    private double acceptedShare(Segment documents) {
        if (filter.isEmpty() || documents.size() <= SAMPLE) {
            return 1;
        }
        long[] vertices = new long[SAMPLE];
        Arrays.setAll(
                vertices,
                i -> documents.vertexOf((int) ((i * GOLDEN_RATIO - Math.floor(i * GOLDEN_RATIO)) * documents.size())));
        return (double) filter.keepAccepted(vertices, new int[SAMPLE], SAMPLE) / SAMPLE;
    }

    private void compareRecent() {
        int until = Math.min(view.recentVectors().size(), nextRecent + RECENT_PER_STEP);
        int compared = 0;
        for (; nextRecent < until; nextRecent++) {
            View.RecentVector recent = view.recentVectors().get(nextRecent);
            if (filter.accepts(recent.vertex())) {
                best.offer(recent.vertex(), question.scoreOf(recent.vector()));
                compared++;
            }
        }
        ExactScan.charge(compared, question.vector(), meter, figures);
    }
}
