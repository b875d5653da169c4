package dev.pergola.storage.keyspace.lsm;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Traffic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A view that is one iterator. Not getSnapshot(): LevelDB 1.13 returns stale and deleted values through that after a
 * compaction. The view remembers where its iterator stands, since a step costs a small part of a seek.
 */
final class IteratorView implements KeyView {
    private static final int RUN_BYTES = 1 << 20;
    private static final int STEPS_BEFORE_SEEK = 3;

    /** A key that differs from the iterator's only within this many of its last bytes may be a few steps away. */
    private static final int NEAR_BYTES = 2;

    /** Among values this large a wasted step reads a whole block, which costs more than a seek. */
    private static final int LARGE_VALUE_BYTES = 1 << 10;

    private final Path folder;
    private final Cursor cursor;
    private final Set<IteratorView> openViews;
    private boolean closed;

    /** The key that the iterator is on; null past the last one. */
    private byte @Nullable [] current;

    /** No key lies after this one and before {@link #current}; null if the iterator's place is unknown. */
    private byte @Nullable [] floor;

    private boolean floorIsKey;
    private boolean amongLargeValues;

    /** @param openViews where the keyspace counts this view until it is closed */
    IteratorView(Path folder, Cursor cursor, Set<IteratorView> openViews) {
        this.folder = folder;
        this.cursor = cursor;
        this.openViews = openViews;
    }

    @Override
    public synchronized @Nullable KeyValue find(byte[] key) {
        byte[] found = moveTo(key);
        KeyValue entry = found != null && Arrays.equals(found, key) ? entry(found) : null;
        Traffic.countRead(entry == null ? 0 : (long) key.length + entry.value().length);
        checkStatus();
        return entry;
    }

    @Override
    public synchronized List<KeyValue> read(byte[] from, byte[] until, int limit) {
        if (limit < 1) {
            throw new IllegalArgumentException("A run holds at least one entry, not " + limit);
        }
        List<KeyValue> run = new ArrayList<>();
        long bytes = 0;
        for (byte[] key = moveTo(from); key != null && Arrays.compareUnsigned(key, until) < 0; key = step()) {
            KeyValue entry = entry(key);
            run.add(entry);
            bytes += key.length + entry.value().length;
            if (run.size() == limit || bytes >= RUN_BYTES) {
                break;
            }
        }
        Traffic.countRead(bytes);
        checkStatus();
        return run;
    }

    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            cursor.delete();
            openViews.remove(this);
        }
    }

    /** Moves to the first key at or after the target and returns it, or null if there is none. */
    private byte @Nullable [] moveTo(byte[] target) {
        if (closed) {
            throw new CodedException(
                    ErrorCode.DATABASE_CLOSED,
                    "This view of " + folder + " is closed. Open the database and read again.");
        }
        if (floor != null && Arrays.compareUnsigned(target, floor) >= (floorIsKey ? 1 : 0)) {
            for (int steps = 0; ; steps++) {
                byte[] key = current;
                if (key == null || Arrays.compareUnsigned(target, key) <= 0) {
                    return key;
                }
                if (steps == STEPS_BEFORE_SEEK
                        || amongLargeValues
                        || Arrays.mismatch(target, key) < target.length - NEAR_BYTES) {
                    break;
                }
                step();
            }
        }
        floor = null;
        current = cursor.seek(target);
        floor = target.clone();
        floorIsKey = false;
        return current;
    }

    private byte @Nullable [] step() {
        byte[] left = current;
        floor = null;
        current = cursor.next();
        floor = left;
        floorIsKey = true;
        return current;
    }

    private KeyValue entry(byte[] key) {
        byte[] value = cursor.value();
        amongLargeValues = value.length >= LARGE_VALUE_BYTES;
        return new KeyValue(key, value);
    }

    private void checkStatus() {
        try {
            cursor.checkStatus();
        } catch (IOException e) {
            // The iterator may have stopped short of keys that are there.
            floor = null;
            throw EngineErrors.failed("read", folder, e);
        }
    }
}
