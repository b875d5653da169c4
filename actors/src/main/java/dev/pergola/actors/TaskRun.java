package dev.pergola.actors;

/** One run of a {@link Task}. Serves one thread at a time, except for {@link #cancel}. */
interface TaskRun extends AutoCloseable {
    /** Works for about so long. It never waits, and in a transaction its only output is the last. */
    Step advance(long nanos);

    default void cancel() {}

    @Override
    default void close() {}
}
