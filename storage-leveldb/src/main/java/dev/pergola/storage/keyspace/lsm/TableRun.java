package dev.pergola.storage.keyspace.lsm;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.keyspace.SortedLoad;
import java.io.IOException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One run of a load, cut into tables of a few megabytes. */
final class TableRun implements SortedLoad.Run {
    private static final int TABLE_BYTES = 4 << 20;

    private final TableLoad load;
    private final Output previous = new Output();
    private boolean started;
    private boolean ended;
    private long endedTableBytes;

    /** Set for the length of each change, so that one that throws leaves it set. */
    private boolean broken;

    private @Nullable TableSink table;
    private long tableNumber;
    private byte[] firstKey = {};

    TableRun(TableLoad load) {
        this.load = load;
    }

    @Override
    public void add(byte[] key, int keyLength, byte[] value, int valueLength) {
        if (ended || broken) {
            throw new IllegalStateException("The run has ended");
        }
        broken = true;
        Objects.checkFromIndexSize(0, valueLength, value.length);
        int shared = sharedPrefix(key, keyLength);
        try {
            if (table != null && table.size() >= TABLE_BYTES) {
                endTable(table);
            }
            if (table == null) {
                tableNumber = load.nextTableNumber(TABLE_BYTES);
                firstKey = Arrays.copyOf(key, keyLength);
                table = load.newTable(tableNumber);
            }
            table.add(previous, shared, key, keyLength, value, valueLength);
        } catch (IOException e) {
            throw DiskErrors.failed("write to", load.folder(), e);
        }
        previous.setLength(shared);
        previous.write(key, shared, keyLength - shared);
        started = true;
        broken = false;
    }

    @Override
    public void finish() {
        if (broken) {
            throw new IllegalStateException("The run has lost an entry, so the load cannot be finished");
        }
        ended = true;
        if (table != null) {
            broken = true;
            try {
                endTable(table);
            } catch (IOException e) {
                throw DiskErrors.failed("write to", load.folder(), e);
            }
            broken = false;
        }
    }

    @Override
    public long bytes() {
        return endedTableBytes + (table == null ? 0 : table.size());
    }

    void abandon() throws IOException {
        ended = true;
        if (table != null) {
            broken = true;
            table.close();
        }
    }

    /** Also checks that the key comes after the one before. */
    private int sharedPrefix(byte[] key, int keyLength) {
        if (!started) {
            return 0;
        }
        byte[] before = previous.array();
        int shared = Arrays.mismatch(before, 0, previous.length(), key, 0, keyLength);
        if (shared < 0
                || shared == keyLength
                || (shared < previous.length() && Byte.compareUnsigned(before[shared], key[shared]) > 0)) {
            throw new IllegalArgumentException("Keys must ascend, but "
                    + HexFormat.of().formatHex(key, 0, keyLength) + " follows "
                    + HexFormat.of().formatHex(before, 0, previous.length()));
        }
        return shared;
    }

    private void endTable(TableSink full) throws IOException {
        full.finish(previous);
        table = null;
        endedTableBytes += full.size();
        load.accept(new LoadedTable(tableNumber, full.size(), firstKey, previous.toArray()), full);
    }
}
