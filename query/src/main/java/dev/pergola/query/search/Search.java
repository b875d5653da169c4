package dev.pergola.query.search;

import dev.pergola.query.expr.Execution;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.IndexDefinition;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One search of one index, a bounded amount of work at a time. If the files fail it, it starts again on new ones. */
public final class Search implements AutoCloseable {
    /** A way to rank the vertices of a view. */
    interface Ranker {
        /** Offers some more of them, and returns whether that was all. */
        boolean step() throws IOException;

        /** The score that users see. */
        default double shown(double score) {
            return score;
        }
    }

    private interface Question {
        Ranker open(View view, Best best, Figures figures) throws IOException;
    }

    /** Takes the counts that {@code EXPLAIN ANALYZE} shows. */
    public interface Figures {
        void add(String name, long count);
    }

    private final IndexDefinition index;
    private final Execution run;
    private final Figures figures;
    private final Question question;
    private final Best best;
    private ViewBuilder source;
    private @Nullable Ranker ranker;
    private boolean startedAgain;

    private Search(IndexDefinition index, int wanted, Execution run, Figures figures, Question question) {
        this.index = index;
        this.run = run;
        this.figures = figures;
        this.question = question;
        this.best = new Best(wanted, run.meter());
        this.source = new ViewBuilder(index, run.graph(), run.meter());
    }

    public static Search ofText(
            IndexDefinition index,
            String text,
            TextMode mode,
            int wanted,
            Filter filter,
            Execution run,
            Figures figures) {
        return new Search(
                index,
                wanted,
                run,
                figures,
                (view, best, counts) -> new TextRanker(view, index, text, mode, filter, best, run.meter(), counts));
    }

    public static Search ofVector(
            IndexDefinition index, VectorQuestion question, Filter filter, Execution run, Figures figures) {
        return new Search(
                index,
                question.wanted(),
                run,
                figures,
                (view, best, counts) -> new VectorRanker(view, question, filter, best, run.meter(), counts));
    }

    /** The hits, best first, or null while there is more to do. */
    public @Nullable List<Hit> step() {
        try {
            return advance();
        } catch (CodedException refused) {
            throw refused;
        } catch (IOException | RuntimeException | InternalError damage) {
            if (startedAgain || !source.blameEdition()) {
                throw new CodedException(
                        ErrorCode.INTERNAL_ERROR,
                        "The search of " + index.name() + " failed: " + damage + ". Run a check of the database.",
                        damage);
            }
            close();
            startedAgain = true;
            ranker = null;
            source = new ViewBuilder(index, run.graph(), run.meter());
            return null;
        }
    }

    @Override
    public void close() {
        best.clear();
        source.close();
    }

    private @Nullable List<Hit> advance() throws IOException {
        if (ranker == null) {
            View view = source.step();
            if (view == null) {
                return null;
            }
            figures.add("recent_changes", view.hidden().size());
            ranker = question.open(view, best, figures);
        }
        Ranker current = ranker;
        if (!current.step()) {
            return null;
        }
        List<Hit> hits = best.inOrder();
        hits.replaceAll(hit -> new Hit(hit.vertex(), current.shown(hit.score())));
        source.close();
        return hits;
    }
}
