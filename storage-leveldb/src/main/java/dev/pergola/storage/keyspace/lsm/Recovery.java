package dev.pergola.storage.keyspace.lsm;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;

/** What a locked folder holds, checked before the engine sees it: a crash is mended, damage is {@code corrupt_store}. */
final class Recovery {
    /** A logged batch starts with the sequence of its first entry and the number of its entries. */
    private static final int BATCH_HEADER_BYTES = Long.BYTES + Integer.BYTES;

    private final Path folder;
    private final Manifest manifest;
    private final CleanClose lastClose;
    private final Map<Path, Long> tornTails = new HashMap<>();
    private long tableBytes;
    private long logBytes;

    /** The last entry in the logs; 0 if they are empty. */
    private long loggedSequence;

    private Recovery(Path folder) throws IOException {
        this.folder = folder;
        this.manifest = Manifest.read(folder);
        this.lastClose = CleanClose.read(folder);
    }

    /** Changes no file. */
    static Recovery inspect(Path folder, GuardedEngine engine) throws IOException {
        Recovery found = new Recovery(folder);
        found.checkManifest();
        found.checkTables(engine);
        found.checkLogs();
        if (found.sequence() < found.lastClose.sequence()) {
            throw DiskErrors.corrupt(
                    folder,
                    "has lost writes: it had " + found.lastClose.sequence() + " when it was closed, and has "
                            + found.sequence());
        }
        return found;
    }

    /**
     * Cuts off what was never acknowledged. Letting the engine do it would take an open without paranoid checks, during
     * which a compaction could rewrite a damaged block under a fresh checksum.
     */
    void dropTornTails() throws IOException {
        for (Map.Entry<Path, Long> tail : tornTails.entrySet()) {
            DurableFiles.truncate(tail.getKey(), tail.getValue());
        }
    }

    /** How many entries have ever been written. */
    long sequence() {
        return Math.max(manifest.sequence(), loggedSequence);
    }

    long storeBytes() {
        return tableBytes + logBytes;
    }

    long logBytes() {
        return logBytes;
    }

    private void checkManifest() throws IOException {
        if (manifest.soundBytes() < lastClose.manifestLengths().getOrDefault(manifest.number(), 0L)) {
            throw DiskErrors.corrupt(manifest.file(), "is damaged or cut short after byte " + manifest.soundBytes());
        }
        noteTail(manifest.file(), manifest.soundBytes());
    }

    private void checkTables(GuardedEngine engine) throws IOException {
        for (Map.Entry<Long, Long> table : manifest.tableSizes().entrySet()) {
            Path file = FileFormat.table(folder, table.getKey());
            if (!Files.exists(file)) {
                throw DiskErrors.corrupt(file, "is missing");
            }
            try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
                if (in.length() != table.getValue()) {
                    throw DiskErrors.corrupt(file, "has " + in.length() + " bytes, not " + table.getValue());
                }
                engine.verifyTable(file, in);
            }
            tableBytes += table.getValue();
        }
    }

    private void checkLogs() throws IOException {
        SortedSet<Long> logs = new TreeSet<>(FileFormat.logNumbers(folder));
        logs.addAll(lastClose.logLengths().keySet());
        // On opening, RocksDB names only a lower bound for the log that it starts just before its new manifest.
        long bound = Math.max(manifest.firstLog(), manifest.number());
        if (manifest.firstLog() > 0 && logs.subSet(manifest.firstLog(), bound).isEmpty()) {
            logs.add(manifest.firstLog());
        }
        for (long number : logs.tailSet(manifest.firstLog())) {
            Path log = FileFormat.log(folder, number);
            if (!Files.exists(log)) {
                throw DiskErrors.corrupt(log, "is missing");
            }
            long soundBytes = RecordFile.read(log, BATCH_HEADER_BYTES, batch -> count(log, batch));
            if (soundBytes < lastClose.logLengths().getOrDefault(number, 0L)) {
                throw DiskErrors.corrupt(log, "is damaged or cut short after byte " + soundBytes);
            }
            noteTail(log, soundBytes);
            logBytes += soundBytes;
        }
    }

    private void count(Path log, ByteBuffer batch) {
        if (batch.remaining() < BATCH_HEADER_BYTES) {
            throw DiskErrors.corrupt(log, "holds a record that is no write");
        }
        long first = batch.getLong();
        if (loggedSequence > 0 ? first != loggedSequence + 1 : first > manifest.sequence() + 1) {
            throw DiskErrors.corrupt(log, "goes on at write number " + first + ", but earlier ones are lost");
        }
        loggedSequence = first + batch.getInt() - 1;
    }

    private void noteTail(Path file, long soundBytes) throws IOException {
        if (Files.size(file) > soundBytes) {
            tornTails.put(file, soundBytes);
        }
    }
}
