package dev.pergola;

import dev.pergola.actors.Background;
import dev.pergola.actors.Call;
import dev.pergola.actors.Delivery;
import dev.pergola.actors.Failures;
import dev.pergola.actors.Output;
import dev.pergola.actors.Script;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs texts in this process. It turns the actors' types and errors into those of the API. */
abstract class EmbeddedStatements implements Statements {
    final Caller caller;

    EmbeddedStatements(Caller caller) {
        this.caller = caller;
    }

    @Override
    public final Result execute(String text, Map<String, ?> parameters, QueryOptions options) {
        return resultOf(EmbeddedRows.awaitNext(script(text, parameters, options).whole(Delivery.HOLD)));
    }

    @Override
    public final Rows query(String text, Map<String, ?> parameters, QueryOptions options) {
        return new EmbeddedRows(script(text, parameters, options).whole(Delivery.STREAM));
    }

    @Override
    public final Steps steps(String text, Map<String, ?> parameters, QueryOptions options) {
        return new EmbeddedSteps(script(text, new HashMap<>(parameters), options));
    }

    @Override
    public final CompletionStage<Result> executeAsync(String text, Map<String, ?> parameters, QueryOptions options) {
        return later(() -> detached(text, parameters, options, Delivery.HOLD), EmbeddedStatements::resultOf);
    }

    @Override
    public final AsyncRows queryAsync(String text, Map<String, ?> parameters, QueryOptions options) {
        return batchesOf(() -> detached(text, parameters, options, Delivery.STREAM));
    }

    /** The result of a call that has one output. Cancelling the future cancels the call. */
    @SuppressWarnings("FutureReturnValueIgnored") // Every path completes the result.
    static <T> CompletionStage<T> later(Supplier<Call> start, Function<Output, T> resultOf) {
        Call call;
        try {
            call = start.get();
        } catch (PergolaException e) {
            return CompletableFuture.failedFuture(e);
        }
        CompletableFuture<T> result = new CompletableFuture<>();
        // Off the traversals' threads, so that a dependent stage may block, and even call the database.
        call.next()
                .thenApply(resultOf)
                .whenCompleteAsync(
                        (value, error) -> {
                            if (error == null) {
                                result.complete(value);
                            } else {
                                result.completeExceptionally(new PergolaException(Failures.coded(error)));
                            }
                        },
                        Background.UNBOUNDED);
        result.whenComplete((done, error) -> call.cancel());
        return result;
    }

    static AsyncRows batchesOf(Supplier<Call> start) {
        try {
            return new EmbeddedAsyncRows(start.get());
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

    /** With a copy of the parameters, since the caller goes on while the statements wait to run. */
    private Call detached(String text, Map<String, ?> parameters, QueryOptions options, Delivery delivery) {
        return script(text, new HashMap<>(parameters), options).whole(delivery);
    }

    private Script script(String text, Map<String, ?> parameters, QueryOptions options) {
        return caller.conversation()
                .script(
                        Objects.requireNonNull(text, "text"),
                        Objects.requireNonNull(parameters, "parameters"),
                        caller.resolve(options));
    }

    private static Result resultOf(Output output) {
        ResultBatch whole = EmbeddedAsyncRows.batchOf(output);
        return new Result(whole.columns(), whole.columnTypes(), whole.rows(), Objects.requireNonNull(whole.summary()));
    }
}
