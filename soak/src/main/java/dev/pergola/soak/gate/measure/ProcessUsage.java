package dev.pergola.soak.gate.measure;

import com.sun.management.ThreadMXBean;
import dev.pergola.operations.StorageTraffic;
import dev.pergola.soak.child.ProcessMemory;
import dev.pergola.soak.gate.raw.Level;
import dev.pergola.soak.gate.raw.Usage;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads this process's counters and memory, on the thread that calls it and between timed calls. */
final class ProcessUsage {
    private static final long NANOS_PER_MILLI = 1_000_000;
    private static final long MILLIS_BETWEEN_LEVELS = 100;

    private final long startNanos = System.nanoTime();
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();

    /** The JVM forgets what a thread allocated once it has ended. */
    private final Map<Long, Long> allocatedByThread = new HashMap<>();

    private final List<Level> levels = new ArrayList<>();
    private long nextLevelMillis;

    /** Returns the milliseconds since this was made, and notes a level if one is due. */
    long tick() {
        long now = (System.nanoTime() - startNanos) / NANOS_PER_MILLI;
        if (now >= nextLevelMillis) {
            nextLevelMillis = now + MILLIS_BETWEEN_LEVELS;
            long heap = ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
            levels.add(new Level(now, heap, ProcessMemory.workingSet()));
            noteAllocation();
        }
        return now;
    }

    List<Level> levels() {
        return levels;
    }

    Usage soFar() {
        noteAllocation();
        List<GarbageCollectorMXBean> collectors = ManagementFactory.getGarbageCollectorMXBeans();
        StorageTraffic traffic = StorageTraffic.ofProcess();
        return new Usage(
                System.nanoTime() - startNanos,
                allocatedByThread.values().stream().mapToLong(bytes -> bytes).sum(),
                collectors.stream()
                        .mapToLong(GarbageCollectorMXBean::getCollectionCount)
                        .sum(),
                collectors.stream()
                        .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                        .sum(),
                traffic.bytesRead(),
                ProcessMemory.bytesReadFromDisk(),
                traffic.bytesLogged());
    }

    private void noteAllocation() {
        long[] ids = threads.getAllThreadIds();
        long[] bytes = threads.getThreadAllocatedBytes(ids);
        for (int i = 0; i < ids.length; i++) {
            allocatedByThread.merge(ids[i], Math.max(0, bytes[i]), Math::max);
        }
    }
}
