package dev.pergola.storage.backup;

import org.jspecify.annotations.Nullable;

/** Hears how far a backup, a verification or a restore has come, on the thread that runs it. */
public interface BackupProgress {
    BackupProgress NONE = (stage, graph, keys, totalKeys) -> {};

    /** A total that is not known. */
    long UNKNOWN = -1;

    enum Stage {
        WRITING,
        VERIFYING,
        LOADING,
        CHECKING
    }

    /** The graph is null for the system keyspace. */
    void reached(Stage stage, @Nullable String graph, long keys, long totalKeys);
}
