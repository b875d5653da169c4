package dev.pergola;

/**
 * A text whose statements run one at a time, as they are asked for. Each has a result of its own, which has no columns
 * if the statement returns no rows. Be done with one result before asking for the next, and stop at a failure.
 */
public interface Steps extends AutoCloseable {
    /** True at first: a text without statements has one empty result. Ask again once a statement's result has come. */
    boolean hasNext();

    /** Runs the next statement until its first rows are ready. Close the cursor. */
    Rows next();

    /** {@link #next} without blocking. */
    AsyncRows nextAsync();

    /** Gives up the statements that are left. */
    @Override
    void close();
}
