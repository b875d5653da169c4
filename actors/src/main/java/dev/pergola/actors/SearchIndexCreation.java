package dev.pergola.actors;

import dev.pergola.query.search.IndexKeeper;
import dev.pergola.query.search.SearchIndexes;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.search.SearchPoint;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * {@code CREATE INDEX} for a full-text or vector index. Once the writer has made it, the index is there for good. The
 * statement then waits for its files as long as its timeout allows, since the first search would wait otherwise.
 */
final class SearchIndexCreation implements Work {
    private static final String UNFINISHED =
            "The index was created, and its files are still being built. Searches wait for them.";

    private final SteppedStatement declaration;

    /** Ends with the build, or with a cancellation. */
    private final CompletableFuture<Boolean> built = new CompletableFuture<>();

    private @Nullable Outcome declared;

    SearchIndexCreation(SteppedStatement declaration) {
        this.declaration = declaration;
    }

    @Override
    public Step advance(long nanos) {
        if (declared == null) {
            Step step = declaration.advance(nanos);
            if (!(step instanceof Output output)) {
                return step;
            }
            declared = Objects.requireNonNull(output.outcome());

            watchNewestIndex();
        }
        long left = declaration.nanosLeft();
        if (!built.isDone() && left > 0) {
            return new Step.Waiting(built, left);
        }
        List<String> warnings = built.getNow(false) ? List.of() : List.of(UNFINISHED);
        return Output.of(new Outcome(declared.changes(), warnings, declared.counters(), declared.sequence()));
    }

    @Override
    public OpenGraph graph() {
        return declaration.graph();
    }

    @Override
    public void cancel() {
        declaration.cancel();
        built.complete(false);
    }

    @Override
    public void close() {
        declaration.close();
    }

    private void watchNewestIndex() {
        try (Snapshot newest = graph().store().acquire()) {
            List<IndexDefinition> ready = SearchIndexes.ready(newest.reader());
            IndexKeeper keeper = ready.isEmpty()
                    ? null
                    : IndexKeeper.at(SearchPoint.of(newest.reader(), ready.get(ready.size() - 1)));
            CompletableFuture<?> round = keeper == null ? CompletableFuture.completedFuture(null) : keeper.catchUp();
            Waits.then(round, () -> built.complete(!round.isCompletedExceptionally()));
        }
    }
}
