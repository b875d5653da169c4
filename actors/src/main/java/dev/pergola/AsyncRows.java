package dev.pergola;

import java.util.concurrent.CompletionStage;

/** A cursor that never blocks its caller. Nothing runs until the first batch is asked for. */
public interface AsyncRows extends AutoCloseable {
    /**
     * The next batch, or a failure with {@link PergolaException}. Ask again only when it has come, and not after
     * {@link ResultBatch#isLast the last}. Dependent stages that name no executor run on a thread that queries share,
     * and must not block.
     */
    CompletionStage<ResultBatch> next();

    /**
     * Cancels the query if it is still running, and frees its snapshot. A batch that is awaited fails with
     * {@code cancelled}, unless its statement has already been handed over to be committed.
     */
    @Override
    void close();
}
