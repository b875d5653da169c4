package dev.pergola.storage.search;

/** Keeps the files of one search index, by following its {@link SearchLog}. Thread-safe. */
public interface SearchFollower {
    /** The log has grown, and the newest snapshot holds the growth. It must not block. */
    void logged();

    /** The index has been dropped, so its files can go. It must not block. */
    void dropped();

    /** Returns once nothing more is read from the graph or written to the files. */
    void close();

    /** Whether it has been dropped or closed, and has nothing left to do. */
    boolean hasEnded();
}
