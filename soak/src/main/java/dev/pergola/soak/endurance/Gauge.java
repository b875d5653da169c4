package dev.pergola.soak.endurance;

import dev.pergola.Pergola;
import dev.pergola.operations.Activity;
import dev.pergola.operations.Overview;
import dev.pergola.operations.QueryMemory;
import dev.pergola.soak.child.ProcessMemory;
import dev.pergola.soak.journey.Fixture;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;
import javax.management.JMException;
import javax.management.ObjectName;

/** Measures this process. Its whole heap must be resident, for the rest to be native memory. */
final class Gauge {
    private Gauge() {}

    static Holdings read(Pergola database, Path folder) {
        Overview overview = database.operations().overview();
        long liveHeap = ProcessMemory.liveHeap();
        trimNativeHeap();
        Activity activity = database.operations().activity();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getCommitted();
        return new Holdings(
                liveHeap,
                overview.cacheBytes(),
                overview.changeBytes(),
                overview.cacheLimitBytes(),
                QueryMemory.ofProcess().usedBytes(),
                Math.max(0, ProcessMemory.anonymous() - heap),
                ProcessMemory.peakWorkingSet(),
                ProcessMemory.openFiles(),
                activity.leases() + activity.queries() + activity.sessions(),
                countFiles(folder.toFile()),
                overview.diskBytes(),
                Fixture.elementsIn(overview));
    }

    static double cpuSeconds() {
        return ProcessHandle.current()
                        .info()
                        .totalCpuDuration()
                        .orElse(Duration.ZERO)
                        .toNanos()
                / 1e9;
    }

    /** The C library keeps freed memory for each thread that has used it, which for minutes looks like a leak. */
    private static void trimNativeHeap() {
        try {
            ObjectName commands = new ObjectName("com.sun.management:type=DiagnosticCommand");
            ManagementFactory.getPlatformMBeanServer().invoke(commands, "systemTrimNativeHeap", null, null);
        } catch (JMException expected) {
            // Not every JVM has the command. Its readings are then higher.
        }
    }

    /** Not by {@code Files.walk}, which fails on a file that a compaction deletes meanwhile. */
    private static long countFiles(File path) {
        File[] entries = path.listFiles();
        return entries == null
                ? 1
                : Stream.of(entries).mapToLong(Gauge::countFiles).sum();
    }
}
