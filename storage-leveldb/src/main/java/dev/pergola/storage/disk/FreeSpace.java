package dev.pergola.storage.disk;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.nio.file.Path;

/** Keeps writers away from a full disk. LevelDB writes through mmap, so running out of space kills the JVM with SIGBUS. */
public final class FreeSpace {
    /** What the engine stores for an entry besides its key and value, at most. */
    public static final int ENTRY_OVERHEAD_BYTES = 16;

    private static final long MIB = 1 << 20;

    /** More than one compaction writes: a full level 0 and level 1. A process runs one compaction at a time. */
    private static final long COMPACTION_BYTES = 128 * MIB;

    /** Writes stop this far short of what opening needs, so that a store that filled its disk can still be read. */
    private static final long WRITE_MARGIN_BYTES = 16 * MIB;

    private FreeSpace() {}

    /** Opening turns the logs into a table, and may start a compaction. */
    public static void requireToOpen(Path folder, long storeBytes, long logBytes) {
        require("open", folder, compactionRoom(storeBytes) + logBytes + MIB);
    }

    /** A batch goes to the log, then to a table, which a compaction then copies. */
    public static void requireToWrite(Path folder, long storeBytes, long batchBytes) {
        require("write to", folder, compactionRoom(storeBytes) + 3 * batchBytes + WRITE_MARGIN_BYTES);
    }

    /** Open views may pin every old table until the last new one is written. */
    public static void requireToCompact(Path folder, long storeBytes) {
        require("compact", folder, compactionRoom(storeBytes) + storeBytes + WRITE_MARGIN_BYTES);
    }

    private static long compactionRoom(long storeBytes) {
        return Math.min(storeBytes, COMPACTION_BYTES);
    }

    private static void require(String action, Path folder, long needed) {
        long free = folder.toFile().getUsableSpace();
        if (free >= needed) {
            return;
        }
        if (!folder.toFile().isDirectory()) {
            throw new CodedException(
                    ErrorCode.IO_ERROR,
                    "Cannot " + action + " " + folder + ": it was moved or deleted while open. Put it back.");
        }
        throw new CodedException(
                ErrorCode.DISK_FULL,
                "Cannot " + action + " " + folder + ": its disk has " + free / MIB + " MiB free, and "
                        + (needed / MIB + 1) + " MiB are needed. Nothing was changed. Free some space and try again.");
    }
}
