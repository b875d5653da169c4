package dev.pergola;

import dev.pergola.actors.Background;
import dev.pergola.actors.Call;
import dev.pergola.actors.Delivery;
import dev.pergola.actors.Failures;
import dev.pergola.actors.GraphLoad;
import dev.pergola.actors.OpenDatabases;
import dev.pergola.actors.Script;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One open of a database in this process. It turns the actors' types and errors into those of the API. */
final class EmbeddedPergola implements Pergola {
    private final OpenDatabases.Share share;
    private final Budget budget;
    private final AtomicBoolean closed = new AtomicBoolean();

    EmbeddedPergola(Path folder, Settings settings) {
        this.share = coded(() -> OpenDatabases.open(folder, settings.shared()));
        this.budget = settings.budget();
    }

    @Override
    public Result execute(String text, Map<String, ?> parameters, QueryOptions options) {
        Call call = script(text, parameters, options).whole(Delivery.HOLD);
        return resultOf(EmbeddedAsyncRows.batchOf(EmbeddedRows.awaitNext(call)));
    }

    @Override
    public Rows query(String text, Map<String, ?> parameters, QueryOptions options) {
        return new EmbeddedRows(script(text, parameters, options).whole(Delivery.STREAM));
    }

    @Override
    public void queryEach(String text, Map<String, ?> parameters, QueryOptions options, Consumer<Rows> eachStatement) {
        Script script = script(text, parameters, options);
        int statements = coded(script::size);
        for (int position = 0; position < statements; position++) {
            try (Rows rows = new EmbeddedRows(script.statement(position))) {
                eachStatement.accept(rows);
            }
        }
    }

    @Override
    @SuppressWarnings("FutureReturnValueIgnored") // Both paths complete the result.
    public CompletionStage<Result> executeAsync(String text, Map<String, ?> parameters, QueryOptions options) {
        AsyncRows rows = startAsync(text, parameters, options, Delivery.HOLD);
        CompletableFuture<Result> result = new CompletableFuture<>();
        // Off the traversals' threads, so that a dependent stage may block, and even call the database.
        rows.next()
                .whenCompleteAsync(
                        (batch, error) -> {
                            if (error == null) {
                                result.complete(resultOf(batch));
                            } else {
                                result.completeExceptionally(error);
                            }
                        },
                        Background.UNBOUNDED);
        result.whenComplete((done, error) -> rows.close());
        return result;
    }

    @Override
    public AsyncRows queryAsync(String text, Map<String, ?> parameters, QueryOptions options) {
        return startAsync(text, parameters, options, Delivery.STREAM);
    }

    @Override
    public List<String> graphs() {
        checkOpen();
        return coded(share.database()::graphNames);
    }

    @Override
    public ImportSummary importCsv(@Nullable String graph, ImportRequest request, ImportProgress progress) {
        checkOpen();
        return coded(() -> GraphLoad.run(share.database(), graph, request, progress));
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            coded(() -> {
                share.release();
                return share;
            });
        }
    }

    private AsyncRows startAsync(String text, Map<String, ?> parameters, QueryOptions options, Delivery delivery) {
        try {
            // A copy, since the caller goes on while the statements wait to run.
            return new EmbeddedAsyncRows(
                    script(text, new HashMap<>(parameters), options).whole(delivery));
        } catch (PergolaException e) {
            return new FailedRows(e);
        }
    }

    private record FailedRows(PergolaException error) implements AsyncRows {
        @Override
        public CompletionStage<ResultBatch> next() {
            return CompletableFuture.failedFuture(error);
        }

        @Override
        public void close() {}
    }

    private Script script(String text, Map<String, ?> parameters, QueryOptions options) {
        checkOpen();
        return new Script(
                share.database(),
                Objects.requireNonNull(text, "text"),
                Objects.requireNonNull(parameters, "parameters"),
                options.graph(),
                options.applyTo(budget));
    }

    private void checkOpen() {
        if (closed.get()) {
            throw new PergolaException(Failures.closed());
        }
    }

    private static Result resultOf(ResultBatch whole) {
        return new Result(whole.columns(), whole.rows(), Objects.requireNonNull(whole.summary()));
    }

    static <T> T coded(Supplier<T> action) {
        try {
            return action.get();
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError thrown) {
            throw new PergolaException(Failures.coded(thrown));
        }
    }
}
