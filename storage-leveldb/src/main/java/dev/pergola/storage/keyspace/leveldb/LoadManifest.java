package dev.pergola.storage.keyspace.leveldb;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.pergola.storage.disk.DurableFiles;
import dev.pergola.storage.keyspace.lsm.FileFormat;
import dev.pergola.storage.keyspace.lsm.LoadedTable;
import dev.pergola.storage.keyspace.lsm.Manifest;
import dev.pergola.storage.keyspace.lsm.Output;
import dev.pergola.storage.keyspace.lsm.RecordFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The manifest that makes a LevelDB folder of loaded tables. */
final class LoadManifest {
    /** Levels 0 to 2 take new writes; each level holds ten times the one before. */
    private static final int SHALLOWEST_LEVEL = 3;

    private static final long SHALLOWEST_LEVEL_BYTES = 1000L << 20;
    private static final int DEEPEST_LEVEL = 6;

    private LoadManifest() {}

    static void publish(Path folder, List<LoadedTable> tables) throws IOException {
        long manifestNumber =
                1 + tables.stream().mapToLong(LoadedTable::number).max().orElse(0);
        int level = level(tables.stream().mapToLong(LoadedTable::size).sum());
        List<byte[]> edits = new ArrayList<>();
        Output edit = new Output();
        for (LoadedTable table : tables) {
            writeNumber(edit, Manifest.NEW_TABLE, level);
            edit.writeVarint(table.number());
            edit.writeVarint(table.size());
            edit.writeSized(TableWriter.internalKey(table.firstKey()));
            edit.writeSized(TableWriter.internalKey(table.lastKey()));
            edits.add(edit.toArray());
            edit.setLength(0);
        }
        // These come last, so that a manifest that is cut short anywhere is refused.
        edit.writeVarint(Manifest.COMPARATOR);
        edit.writeSized("leveldb.BytewiseComparator".getBytes(ISO_8859_1));
        writeNumber(edit, Manifest.LOG_NUMBER, 0);
        writeNumber(edit, Manifest.NEXT_FILE_NUMBER, manifestNumber + 1);
        writeNumber(edit, Manifest.LAST_SEQUENCE, TableWriter.SEQUENCE);
        edits.add(edit.toArray());

        Path file = FileFormat.manifest(folder, manifestNumber);
        DurableFiles.write(file, RecordFile.encode(edits));
        DurableFiles.syncFolder(folder);
        DurableFiles.replace(folder.resolve(Manifest.CURRENT), (file.getFileName() + "\n").getBytes(ISO_8859_1));
    }

    /** The first level that the tables fill by half at most, so that LevelDB sees no reason to compact them. */
    private static int level(long bytes) {
        int level = SHALLOWEST_LEVEL;
        for (long room = SHALLOWEST_LEVEL_BYTES; bytes > room / 2 && level < DEEPEST_LEVEL; room *= 10) {
            level++;
        }
        return level;
    }

    private static void writeNumber(Output edit, int tag, long number) {
        edit.writeVarint(tag);
        edit.writeVarint(number);
    }
}
