package dev.pergola.soak.child;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;

/** The resident memory of this process in bytes, as Linux reports it. On other systems every reading is 0. */
public final class ProcessMemory {
    private static final Path STATUS = Path.of("/proc/self/status");

    private ProcessMemory() {}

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

    private static long read(String field) {
        if (!Files.exists(STATUS)) {
            return 0;
        }
        try (Reader lines = Files.newBufferedReader(STATUS)) {
            Properties fields = new Properties();
            fields.load(lines);
            return Long.parseLong(fields.getProperty(field).replace(" kB", "")) << 10;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
