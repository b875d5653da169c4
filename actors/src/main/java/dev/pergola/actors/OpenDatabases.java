package dev.pergola.actors;

import dev.pergola.storage.disk.DiskErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The databases that this process has open, by real path. Opens of one folder share one; the last release closes it. */
public final class OpenDatabases {
    /** One open of a database. Release it once. */
    public record Share(Path key, Database database) {
        public void release() {
            Entry entry = Objects.requireNonNull(ENTRIES.get(key));
            try {
                entry.release();
            } finally {
                forget(key);
            }
        }
    }

    private static final Map<Path, Entry> ENTRIES = new ConcurrentHashMap<>();

    /** Its monitor makes an open wait for a close of the same folder, and of no other. */
    private static final class Entry {
        /** Shares, and opens under way. Changed only inside the map's compute. */
        private int interested;

        private int shares;
        private @Nullable Database database;

        synchronized Database acquire(Path folder, DatabaseOptions options) {
            if (database == null) {
                database = new Database(folder, options);
            }
            shares++;
            return database;
        }

        synchronized void release() {
            if (--shares == 0) {
                Database last = Objects.requireNonNull(database);
                database = null;
                last.close();
            }
        }
    }

    private OpenDatabases() {}

    public static Share open(Path folder, DatabaseOptions options) {
        Path key = realPath(folder.toAbsolutePath());
        Entry entry = ENTRIES.compute(key, (path, known) -> {
            Entry wanted = known == null ? new Entry() : known;
            wanted.interested++;
            return wanted;
        });
        try {
            return new Share(key, entry.acquire(folder, options));
        } catch (RuntimeException | Error thrown) {
            forget(key);
            throw thrown;
        }
    }

    private static void forget(Path key) {
        ENTRIES.computeIfPresent(key, (path, entry) -> --entry.interested == 0 ? null : entry);
    }

    /** The real path that the folder has, or will have once it is created. */
    private static Path realPath(Path folder) {
        Path parent = folder.getParent();
        try {
            return parent == null || Files.exists(folder)
                    ? folder.toRealPath()
                    : realPath(parent).resolve(folder.getFileName()).normalize();
        } catch (IOException e) {
            throw DiskErrors.failed("open", folder, e);
        }
    }
}
