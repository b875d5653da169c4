package dev.pergola.storage.keyspace.leveldb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** LevelDB's list of its live files: a record file of edits, which the file CURRENT names. */
final class Manifest {
    private static final String CURRENT = "CURRENT";

    private static final int COMPARATOR = 1;
    private static final int LOG_NUMBER = 2;
    private static final int NEXT_FILE_NUMBER = 3;
    private static final int LAST_SEQUENCE = 4;
    private static final int COMPACTION_POINTER = 5;
    private static final int DELETED_TABLE = 6;
    private static final int NEW_TABLE = 7;
    private static final int PREVIOUS_LOG_NUMBER = 9;

    private final Path file;
    private final Map<Long, Long> tableSizes = new HashMap<>();
    private long firstLog = -1;
    private long sequence = -1;
    private long soundBytes;

    private Manifest(Path file) {
        this.file = file;
    }

    static Manifest read(Path folder) throws IOException {
        Path current = folder.resolve(CURRENT);
        if (!Files.exists(current)) {
            throw DiskErrors.corrupt(current, "is missing");
        }
        String name = new String(Files.readAllBytes(current), ISO_8859_1);
        if (!name.matches("MANIFEST-[0-9]+\n")) {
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

    /** Makes a keyspace of synced tables that do not overlap. CURRENT comes last: without it nothing opens. */
    static void publish(Path folder, long manifestNumber, int level, List<TableFile> tables) throws IOException {
        List<byte[]> edits = new ArrayList<>();
        Output edit = new Output();
        for (TableFile table : tables) {
            writeNumber(edit, NEW_TABLE, level);
            edit.writeVarint(table.number());
            edit.writeVarint(table.size());
            edit.writeSized(TableWriter.internalKey(table.firstKey()));
            edit.writeSized(TableWriter.internalKey(table.lastKey()));
            edits.add(edit.toArray());
            edit.setLength(0);
        }
        // These come last, so that a manifest that is cut short anywhere is refused.
        edit.writeVarint(COMPARATOR);
        edit.writeSized("leveldb.BytewiseComparator".getBytes(ISO_8859_1));
        writeNumber(edit, LOG_NUMBER, 0);
        writeNumber(edit, NEXT_FILE_NUMBER, manifestNumber + 1);
        writeNumber(edit, LAST_SEQUENCE, TableWriter.SEQUENCE);
        edits.add(edit.toArray());

        Path file = FileFormat.manifest(folder, manifestNumber);
        DurableFiles.write(file, RecordFile.encode(edits));
        DurableFiles.syncFolder(folder);
        DurableFiles.replace(folder.resolve(CURRENT), (file.getFileName() + "\n").getBytes(ISO_8859_1));
    }

    Path file() {
        return file;
    }

    /** Where the last whole edit ends. */
    long soundBytes() {
        return soundBytes;
    }

    /** The size of each live table, by its number. */
    Map<Long, Long> tableSizes() {
        return tableSizes;
    }

    /** The oldest log whose writes are in no table yet; 0 if LevelDB has never opened the folder. */
    long firstLog() {
        return firstLog;
    }

    /** How many entries had been written at the last edit. Some of them may be only in a log. */
    long sequence() {
        return sequence;
    }

    private void apply(ByteBuffer edit) {
        while (edit.hasRemaining()) {
            switch ((int) FileFormat.readVarint(edit)) {
                case COMPARATOR -> skipSized(edit);
                case LOG_NUMBER -> firstLog = FileFormat.readVarint(edit);
                case LAST_SEQUENCE -> sequence = FileFormat.readVarint(edit);
                case NEXT_FILE_NUMBER, PREVIOUS_LOG_NUMBER -> FileFormat.readVarint(edit);
                case COMPACTION_POINTER -> {
                    skipLevel(edit);
                    skipSized(edit);
                }
                case DELETED_TABLE -> {
                    skipLevel(edit);
                    tableSizes.remove(FileFormat.readVarint(edit));
                }
                case NEW_TABLE -> {
                    skipLevel(edit);
                    tableSizes.put(FileFormat.readVarint(edit), FileFormat.readVarint(edit));
                    skipSized(edit);
                    skipSized(edit);
                }
                default -> throw DiskErrors.corrupt(file, "holds an edit of an unknown kind");
            }
        }
    }

    private static void writeNumber(Output edit, int tag, long number) {
        edit.writeVarint(tag);
        edit.writeVarint(number);
    }

    private static void skipLevel(ByteBuffer edit) {
        edit.get();
    }

    private static void skipSized(ByteBuffer edit) {
        int length = (int) FileFormat.readVarint(edit);
        edit.position(edit.position() + length);
    }
}
