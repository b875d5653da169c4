package dev.pergola.soak.endurance;

import dev.pergola.Pergola;
import dev.pergola.operations.Activity;
import dev.pergola.operations.Overview;
import dev.pergola.soak.child.ProcessMemory;
import dev.pergola.soak.serving.Levels;
import java.io.File;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** Measures this process. Its whole heap must be resident, for the rest to be native memory. */
final class Gauge {
    private Gauge() {}

    static Holdings read(Pergola database, Path folder) {
        Overview overview = database.operations().overview();
        Levels levels = Levels.of(database);
        Activity activity = levels.activity();
        long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getCommitted();
        long elements = overview.graphs().stream()
                        .mapToLong(graph -> graph.vertices() + graph.edges())
                        .sum()
                + overview.tableRows().values().stream()
                        .mapToLong(Long::longValue)
                        .sum();
        return new Holdings(
                levels.heapBytes(),
                overview.cacheBytes(),
                overview.changeBytes(),
                overview.cacheLimitBytes(),
                levels.queryMemoryBytes(),
                Math.max(0, ProcessMemory.anonymous() - heap),
                ProcessMemory.peakWorkingSet(),
                levels.openFiles(),
                activity.leases() + activity.queries() + activity.sessions(),
                countFiles(folder.toFile()),
                overview.diskBytes(),
                elements);
    }

    static double cpuSeconds() {
        return ProcessHandle.current()
                        .info()
                        .totalCpuDuration()
                        .orElse(Duration.ZERO)
                        .toNanos()
                / 1e9;
    }

    /** Not by {@code Files.walk}, which fails on a file that a compaction deletes meanwhile. */
    private static long countFiles(File path) {
        File[] entries = path.listFiles();
        return entries == null
                ? 1
                : Stream.of(entries).mapToLong(Gauge::countFiles).sum();
    }
}
