package dev.pergola.soak.serving;

import dev.pergola.Pergola;
import dev.pergola.operations.Activity;
import dev.pergola.operations.QueryMemory;
import dev.pergola.soak.child.ProcessMemory;
import java.util.Locale;

/** What this process holds, once its garbage is collected. */
record Levels(long heapBytes, long queryMemoryBytes, Activity activity, long openFiles) {
    /** The page cache of the run, and what the JVM keeps of code that it has run. */
    private static final long HEAP_SLACK_BYTES = 12 << 20;

    /** The engine opens and deletes tables as it compacts. */
    private static final long FILES_SLACK = 4;

    static Levels of(Pergola database) {
        return new Levels(
                ProcessMemory.liveHeap(),
                QueryMemory.ofProcess().usedBytes(),
                database.operations().activity(),
                ProcessMemory.openFiles());
    }

    boolean holdsNothing() {
        return queryMemoryBytes == 0 && activity.equals(new Activity(0, 0, 0));
    }

    boolean isBackAt(Levels start) {
        return holdsNothing()
                && heapBytes <= start.heapBytes + HEAP_SLACK_BYTES
                && openFiles <= start.openFiles + FILES_SLACK;
    }

    String row(String when) {
        return String.format(
                Locale.ROOT,
                "| %s | %.1f MiB | %d | %d | %d | %d | %d |",
                when,
                heapBytes / (double) (1 << 20),
                queryMemoryBytes,
                activity.queries(),
                activity.leases(),
                activity.sessions(),
                openFiles);
    }
}
