package dev.pergola.soak.serving;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.pergola.Pergola;
import dev.pergola.operations.Activity;
import dev.pergola.query.budget.MemoryPool;
import java.lang.management.ManagementFactory;
import java.util.Locale;

/** What this process holds, once its garbage is collected. */
public record Levels(long heapBytes, long queryMemoryBytes, Activity activity, long openFiles) {
    /** The page cache of the run, and what the JVM keeps of code that it has run. */
    private static final long HEAP_SLACK_BYTES = 12 << 20;

    /** The engine opens and deletes tables as it compacts. */
    private static final long FILES_SLACK = 4;

    public static Levels of(Pergola database) {
        return new Levels(
                liveHeap(),
                MemoryPool.PROCESS.used(),
                database.operations().activity(),
                ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                        .getOpenFileDescriptorCount());
    }

    public static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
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
