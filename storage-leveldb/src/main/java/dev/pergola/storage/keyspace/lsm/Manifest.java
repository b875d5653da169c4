package dev.pergola.storage.keyspace.lsm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pergola.storage.disk.DiskErrors;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** An engine's list of its live files: a record file of edits, which the file CURRENT names. */
public final class Manifest {
    public static final String CURRENT = "CURRENT";

    public static final int COMPARATOR = 1;
    public static final int LOG_NUMBER = 2;
    public static final int NEXT_FILE_NUMBER = 3;
    public static final int LAST_SEQUENCE = 4;
    private static final int COMPACTION_POINTER = 5;
    private static final int DELETED_TABLE = 6;
    public static final int NEW_TABLE = 7;
    private static final int PREVIOUS_LOG_NUMBER = 9;

    // Only RocksDB writes these.
    private static final int OLDEST_LOG_TO_KEEP = 10;
    private static final int NEW_TABLE_WITH_FIELDS = 103;
    private static final int LAST_COLUMN_FAMILY = 203;
    private static final int END_OF_FIELDS = 1;

    /** Set in the tags that a reader may pass over, which have a length. */
    private static final int IGNORABLE = 1 << 13;

    private final Path file;
    private final Map<Long, Long> tableSizes = new HashMap<>();
    private long firstLog = -1;
    private long sequence = -1;
    private long soundBytes;

    private Manifest(Path file) {
        this.file = file;
    }

    public static Manifest read(Path folder) throws IOException {
        Path current = folder.resolve(CURRENT);
        if (!Files.exists(current)) {
            throw DiskErrors.corrupt(current, "is missing");
        }
        String name = new String(Files.readAllBytes(current), ISO_8859_1);
        if (!name.matches("MANIFEST-[0-9]{1,18}\n")) {
            throw DiskErrors.corrupt(current, "is damaged");
        }
        Manifest manifest = new Manifest(folder.resolve(name.strip()));
        if (!Files.exists(manifest.file)) {
            throw DiskErrors.corrupt(manifest.file, "is missing");
        }
        manifest.soundBytes = RecordFile.read(manifest.file, Integer.MAX_VALUE, manifest::apply);
        if (manifest.firstLog < 0 || manifest.sequence < 0) {
            throw DiskErrors.corrupt(manifest.file, "is cut short");
        }
        return manifest;
    }

    /** Logs, tables and manifests are numbered from one counter. */
    long number() {
        return Long.parseLong(file.getFileName().toString().substring("MANIFEST-".length()));
    }

    Path file() {
        return file;
    }

    /** Where the last whole edit ends. */
    long soundBytes() {
        return soundBytes;
    }

    /** The size of each live table, by its number. */
    public Map<Long, Long> tableSizes() {
        return tableSizes;
    }

    /** The oldest log whose writes are in no table yet; 0 if the engine has never opened the folder. */
    long firstLog() {
        return firstLog;
    }

    /** How many entries had been written at the last edit. Some of them may be only in a log. */
    long sequence() {
        return sequence;
    }

    private void apply(ByteBuffer edit) {
        while (edit.hasRemaining()) {
            int tag = (int) FileFormat.readVarint(edit);
            switch (tag) {
                case COMPARATOR -> skipSized(edit);
                case LOG_NUMBER -> firstLog = FileFormat.readVarint(edit);
                case LAST_SEQUENCE -> sequence = FileFormat.readVarint(edit);
                case NEXT_FILE_NUMBER, PREVIOUS_LOG_NUMBER, OLDEST_LOG_TO_KEEP, LAST_COLUMN_FAMILY ->
                    FileFormat.readVarint(edit);
                case COMPACTION_POINTER -> {
                    skipLevel(edit);
                    skipSized(edit);
                }
                case DELETED_TABLE -> {
                    skipLevel(edit);
                    tableSizes.remove(FileFormat.readVarint(edit));
                }
                case NEW_TABLE -> addTable(edit);
                case NEW_TABLE_WITH_FIELDS -> {
                    addTable(edit);
                    skipSequencesAndFields(edit);
                }
                default -> {
                    if ((tag & IGNORABLE) == 0) {
                        throw DiskErrors.corrupt(file, "holds an edit of an unknown kind");
                    }
                    skipSized(edit);
                }
            }
        }
    }

    private void addTable(ByteBuffer edit) {
        skipLevel(edit);
        tableSizes.put(FileFormat.readVarint(edit), FileFormat.readVarint(edit));
        skipSized(edit);
        skipSized(edit);
    }

    private static void skipSequencesAndFields(ByteBuffer edit) {
        FileFormat.readVarint(edit);
        FileFormat.readVarint(edit);
        while (FileFormat.readVarint(edit) != END_OF_FIELDS) {
            skipSized(edit);
        }
    }

    private static void skipLevel(ByteBuffer edit) {
        edit.get();
    }

    private static void skipSized(ByteBuffer edit) {
        int length = (int) FileFormat.readVarint(edit);
        edit.position(edit.position() + length);
    }
}
