package dev.pergola.query.search;

import dev.pergola.query.budget.Meter;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.IndexDefinition;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.BulkScorer;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LeafCollector;
import org.apache.lucene.search.Scorable;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/** Ranks by BM25, a window of documents at a time. Lucene skips those that cannot beat the best so far. */
final class TextRanker implements Search.Ranker, LeafCollector {
    private static final int DOCUMENTS_PER_STEP = 1 << 15;
    private static final int WORK_PER_CANDIDATE = 4;

    private final View view;
    private final Filter filter;
    private final Best best;
    private final Meter meter;
    private final Search.Figures figures;
    private final Weight weight;
    private final List<LeafReaderContext> leaves;
    private int leaf;
    private int nextDocument;
    private int candidates;
    private @Nullable BulkScorer matches;
    private @Nullable Scorable scorer;

    TextRanker(
            View view,
            IndexDefinition index,
            String text,
            TextMode mode,
            Filter filter,
            Best best,
            Meter meter,
            Search.Figures figures)
            throws IOException {
        this.view = view;
        this.filter = filter;
        this.best = best;
        this.meter = meter;
        this.figures = figures;
        IndexSearcher searcher = view.searcher();
        this.leaves = searcher.getLeafContexts();
        meter.work(text.length());
        try {
            this.weight =
                    searcher.createWeight(searcher.rewrite(TextQuery.of(text, mode, index)), ScoreMode.TOP_SCORES, 1);
        } catch (IndexSearcher.TooManyClauses tooMany) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "The text is past the limit of " + tooMany.getMaxClauseCount()
                            + " words, each counted once for every property of the index. Shorten it.",
                    tooMany);
        }
    }

    @Override
    public boolean step() throws IOException {
        if (leaf == leaves.size()) {
            return true;
        }
        LeafReaderContext current = leaves.get(leaf);
        int size = current.reader().maxDoc();
        if (nextDocument == 0) {
            matches = weight.bulkScorer(current);
        }
        int until = (int) Math.min(size, (long) nextDocument + DOCUMENTS_PER_STEP);
        candidates = 0;
        nextDocument =
                matches == null ? size : matches.score(this, current.reader().getLiveDocs(), nextDocument, until);
        figures.add("text_candidates", candidates);
        meter.findCandidates(candidates);
        meter.visitVertices(candidates);
        meter.checkClock();
        if (nextDocument >= size) {
            leaf++;
            nextDocument = 0;
        }
        return leaf == leaves.size();
    }

    @Override
    public void setScorer(Scorable next) throws IOException {
        scorer = next;
        next.setMinCompetitiveScore(Math.max(0, best.least()));
    }

    @Override
    public void collect(int document) throws IOException {
        Scorable scores = Objects.requireNonNull(scorer);
        float least = best.least();
        float score = scores.score();
        long vertex = view.segments().get(leaf).vertexOf(document);
        candidates++;
        meter.work(WORK_PER_CANDIDATE);
        if (score >= least && !view.hiddenIn(leaf).contains(vertex) && filter.accepts(vertex)) {
            best.offer(vertex, score);
            if (best.least() > least) {
                scores.setMinCompetitiveScore(best.least());
            }
        }
    }
}
