package dev.pergola.storage.keyspace.leveldb;

import dev.pergola.storage.keyspace.KeyBatch;
import org.fusesource.leveldbjni.internal.NativeWriteBatch;

/** Turns batches into LevelDB's, with one JNI call an entry and one copy for many entries. Serves one thread. */
final class NativeBatches {
    private static final int CHUNK_BYTES = 64 << 10;

    private final byte[] chunk = new byte[CHUNK_BYTES];

    /** The caller deletes the result. */
    NativeWriteBatch translate(KeyBatch batch) {
        NativeWriteBatch result = new NativeWriteBatch();
        try {
            long target = (long) NativeCalls.POINTER.invokeExact((Object) result);
            for (int next = 0; next < batch.size(); ) {
                next = appendChunk(batch, next, target);
            }
            return result;
        } catch (Throwable e) {
            result.delete();
            throw NativeCalls.unchecked(e);
        }
    }

    /** Appends the entries that fit in a chunk, or one that is larger. Returns the position of the next entry. */
    private int appendChunk(KeyBatch batch, int first, long target) throws Throwable {
        byte[] packed = length(batch, first) > CHUNK_BYTES ? new byte[length(batch, first)] : chunk;
        int used = 0;
        int end = first;
        for (; end < batch.size() && length(batch, end) <= packed.length - used; end++) {
            used = pack(batch.key(end), packed, used);
            byte[] value = batch.value(end);
            if (value != null) {
                used = pack(value, packed, used);
            }
        }
        long memory = NativeCalls.allocate(used);
        try {
            NativeCalls.COPY_IN.invokeExact(packed, 0L, memory, 0L, (long) used);
            long address = memory;
            for (int i = first; i < end; i++) {
                long keyLength = batch.key(i).length;
                Object key = (Object) NativeCalls.NEW_SLICE.invokeExact(address, keyLength);
                byte[] value = batch.value(i);
                if (value == null) {
                    NativeCalls.DELETE.invokeExact(target, key);
                } else {
                    Object slice = (Object) NativeCalls.NEW_SLICE.invokeExact(address + keyLength, (long) value.length);
                    NativeCalls.PUT.invokeExact(target, key, slice);
                }
                address += length(batch, i);
            }
        } finally {
            NativeCalls.FREE.invokeExact(memory);
        }
        return end;
    }

    private static int pack(byte[] bytes, byte[] packed, int at) {
        System.arraycopy(bytes, 0, packed, at, bytes.length);
        return at + bytes.length;
    }

    private static int length(KeyBatch batch, int index) {
        byte[] value = batch.value(index);
        return batch.key(index).length + (value == null ? 0 : value.length);
    }
}
