package dev.pergola.storage.keyspace;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts and deletes that take effect together, in order. The batch keeps the arrays that it is given. */
public final class KeyBatch {
    private final List<byte[]> keys = new ArrayList<>();
    private final List<byte @Nullable []> values = new ArrayList<>();
    private long bytes;

    public void put(byte[] key, byte[] value) {
        keys.add(key);
        values.add(value);
        bytes += key.length + value.length;
    }

    public void delete(byte[] key) {
        keys.add(key);
        values.add(null);
        bytes += key.length;
    }

    public void addAll(KeyBatch other) {
        keys.addAll(other.keys);
        values.addAll(other.values);
        bytes += other.bytes;
    }

    public int size() {
        return keys.size();
    }

    public long bytes() {
        return bytes;
    }

    public byte[] key(int index) {
        return keys.get(index);
    }

    /** The value put at this position, or null for a delete. */
    public byte @Nullable [] value(int index) {
        return values.get(index);
    }
}
