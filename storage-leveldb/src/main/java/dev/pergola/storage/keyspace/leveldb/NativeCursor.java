package dev.pergola.storage.keyspace.leveldb;

import dev.pergola.storage.keyspace.lsm.Cursor;
import org.fusesource.hawtjni.runtime.Library;
import org.fusesource.leveldbjni.internal.NativeDB;
import org.fusesource.leveldbjni.internal.NativeIterator;
import org.jspecify.annotations.Nullable;

/**
 * One LevelDB iterator. It passes over a damaged block without a word, and remembers the error for good.
 */
final class NativeCursor implements Cursor {
    private static final byte[] EMPTY = {};
    private static final long SLICE_STRUCT_BYTES = 2L * Library.getBitModel() / Byte.SIZE;

    private final NativeIterator iterator;
    private final long pointer;
    private final Object slice;

    NativeCursor(NativeIterator iterator) {
        this.iterator = iterator;
        try {
            this.pointer = (long) NativeCalls.POINTER.invokeExact((Object) iterator);
            this.slice = (Object) NativeCalls.NEW_SLICE.invokeExact(0L, 0L);
        } catch (Throwable e) {
            throw NativeCalls.unchecked(e);
        }
    }

    @Override
    public byte @Nullable [] seek(byte[] target) {
        try {
            long length = target.length;
            long memory = NativeCalls.allocate(length);
            try {
                NativeCalls.COPY_IN.invokeExact(target, 0L, memory, 0L, length);
                NativeCalls.SEEK.invokeExact(pointer, (Object) NativeCalls.NEW_SLICE.invokeExact(memory, length));
            } finally {
                NativeCalls.FREE.invokeExact(memory);
            }
            return key();
        } catch (Throwable e) {
            throw NativeCalls.unchecked(e);
        }
    }

    @Override
    public byte @Nullable [] next() {
        try {
            NativeCalls.NEXT.invokeExact(pointer);
            return key();
        } catch (Throwable e) {
            throw NativeCalls.unchecked(e);
        }
    }

    @Override
    public byte[] value() {
        try {
            return take((long) NativeCalls.VALUE.invokeExact(pointer));
        } catch (Throwable e) {
            throw NativeCalls.unchecked(e);
        }
    }

    @Override
    public void checkStatus() throws NativeDB.DBException {
        try {
            NativeCalls.CHECK_STATUS.invokeExact((long) NativeCalls.STATUS.invokeExact(pointer));
        } catch (NativeDB.DBException e) {
            throw e;
        } catch (Throwable e) {
            throw NativeCalls.unchecked(e);
        }
    }

    @Override
    public void delete() {
        iterator.delete();
    }

    private byte @Nullable [] key() throws Throwable {
        return (boolean) NativeCalls.VALID.invokeExact(pointer)
                ? take((long) NativeCalls.KEY.invokeExact(pointer))
                : null;
    }

    /** Frees a native slice, and copies the bytes that it pointed to. */
    private byte[] take(long nativeSlice) throws Throwable {
        NativeCalls.READ_SLICE.invokeExact(slice, nativeSlice, SLICE_STRUCT_BYTES);
        NativeCalls.DELETE_SLICE.invokeExact(nativeSlice);
        long length = (long) NativeCalls.SLICE_LENGTH.invokeExact(slice);
        if (length == 0) {
            return EMPTY;
        }
        byte[] bytes = new byte[Math.toIntExact(length)];
        NativeCalls.COPY_OUT.invokeExact((long) NativeCalls.SLICE_ADDRESS.invokeExact(slice), 0L, bytes, 0L, length);
        return bytes;
    }
}
