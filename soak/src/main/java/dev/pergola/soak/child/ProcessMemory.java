package dev.pergola.soak.child;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** What this process holds and has read. Resident memory and disk reads are known only on Linux, and are 0 elsewhere. */
public final class ProcessMemory {
    private static final Path STATUS = Path.of("/proc/self/status");
    private static final Path IO = Path.of("/proc/self/io");

    private ProcessMemory() {}

    /** What a full collection leaves, without what other threads have allocated since. */
    public static long liveHeap() {
        System.gc();
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getCollectionUsage() != null)
                .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                .sum();
    }

    public static long openFiles() {
        return ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean()).getOpenFileDescriptorCount();
    }

    /** With the pages of mapped files. */
    public static long workingSet() {
        return read("VmRSS");
    }

    public static long peakWorkingSet() {
        return read("VmHWM");
    }

    /** Without the pages of mapped files. */
    public static long anonymous() {
        return read("RssAnon");
    }

    /** What had to come from a disk, for mapped files too. */
    public static long bytesReadFromDisk() {
        return read(IO, "read_bytes");
    }

    private static long read(String field) {
        return read(STATUS, field) << 10;
    }

    private static long read(Path file, String field) {
        if (!Files.exists(file)) {
            return 0;
        }
        try (Reader lines = Files.newBufferedReader(file)) {
            Properties fields = new Properties();
            fields.load(lines);
            return Long.parseLong(fields.getProperty(field).replace(" kB", ""));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
