package dev.pergola.storage.keyspace.leveldb;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.fusesource.leveldbjni.internal.NativeDB;

/**
 * The binding's own JNI entry points. Its public classes allocate native memory for every key and value, and fetch the
 * status three times for each entry read; through these a batch is one copy and a run is one status check.
 *
 * <p>Nothing here is checked: a stale pointer crashes the JVM. A {@code slice} is the binding's {@code NativeSlice},
 * which cannot be named from outside its package.
 */
final class NativeCalls {
    private static final String SLICE_CLASS = "NativeSlice";
    private static final String ITERATOR = "NativeIterator$IteratorJNI";
    private static final String BUFFER = "NativeBuffer$NativeBufferJNI";
    private static final String BATCH = "NativeWriteBatch$WriteBatchJNI";
    private static final String SLICE_JNI = "NativeSlice$SliceJNI";
    private static final Class<?> SLICE = type(SLICE_CLASS);
    private static final Class<?> L = long.class;

    /** {@code (long size) long} */
    static final MethodHandle MALLOC = function(BUFFER, "malloc", L, L);
    /** {@code (long address) void} */
    static final MethodHandle FREE = function(BUFFER, "free", void.class, L);
    /** {@code (byte[] from, long fromOffset, long to, long toOffset, long length) void} */
    static final MethodHandle COPY_IN = function(BUFFER, "buffer_copy", void.class, byte[].class, L, L, L, L);
    /** {@code (long from, long fromOffset, byte[] to, long toOffset, long length) void} */
    static final MethodHandle COPY_OUT = function(BUFFER, "buffer_copy", void.class, L, L, byte[].class, L, L);

    /** {@code (long address, long length) slice} */
    static final MethodHandle NEW_SLICE = constructor(SLICE, methodType(void.class, L, L));
    /** {@code (slice) long} */
    static final MethodHandle SLICE_ADDRESS = getter(SLICE, "data_");
    /** {@code (slice) long} */
    static final MethodHandle SLICE_LENGTH = getter(SLICE, "size_");
    /** {@code (slice to, long nativeSlice, long structSize) void} */
    static final MethodHandle READ_SLICE = function(SLICE_JNI, "memmove", void.class, SLICE, L, L);
    /** {@code (long nativeSlice) void} */
    static final MethodHandle DELETE_SLICE = function(SLICE_JNI, "delete", void.class, L);

    /** {@code (Object wrapper) long}: the pointer inside one of the binding's public objects. */
    static final MethodHandle POINTER = getter(type("NativeObject"), "self");
    /** {@code (long status) void}: frees the status, and throws {@link NativeDB.DBException} unless it is OK. */
    static final MethodHandle CHECK_STATUS = function("NativeDB", "checkStatus", void.class, L);

    /** {@code (long batch, slice key, slice value) void} */
    static final MethodHandle PUT = function(BATCH, "Put", void.class, L, SLICE, SLICE);
    /** {@code (long batch, slice key) void} */
    static final MethodHandle DELETE = function(BATCH, "Delete", void.class, L, SLICE);

    /** {@code (long iterator, slice key) void} */
    static final MethodHandle SEEK = function(ITERATOR, "Seek", void.class, L, SLICE);
    /** {@code (long iterator) void} */
    static final MethodHandle NEXT = function(ITERATOR, "Next", void.class, L);
    /** {@code (long iterator) boolean} */
    static final MethodHandle VALID = function(ITERATOR, "Valid", boolean.class, L);
    /** {@code (long iterator) long nativeSlice} */
    static final MethodHandle KEY = function(ITERATOR, "key", L, L);
    /** {@code (long iterator) long nativeSlice} */
    static final MethodHandle VALUE = function(ITERATOR, "value", L, L);
    /** {@code (long iterator) long status} */
    static final MethodHandle STATUS = function(ITERATOR, "status", L, L);

    private NativeCalls() {}

    /** For what a handle throws besides its declared failure: throws it, or returns what to throw in its place. */
    static RuntimeException unchecked(Throwable thrown) {
        if (thrown instanceof Error error) {
            throw error;
        }
        return thrown instanceof RuntimeException runtime ? runtime : new IllegalStateException(thrown);
    }

    /** Native memory for the caller to free. */
    static long allocate(long size) throws Throwable {
        long address = (long) MALLOC.invokeExact(Math.max(1, size));
        if (address == 0) {
            throw new OutOfMemoryError("No native memory for " + size + " bytes");
        }
        return address;
    }

    private static Class<?> type(String name) {
        try {
            return Class.forName(NativeDB.class.getPackageName() + "." + name, true, NativeDB.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            throw wrongBinding(e);
        }
    }

    private static MethodHandle function(String owner, String name, Class<?> result, Class<?>... parameters) {
        try {
            Class<?> type = type(owner);
            return hideSlice(inside(type).findStatic(type, name, methodType(result, parameters)));
        } catch (ReflectiveOperationException e) {
            throw wrongBinding(e);
        }
    }

    private static MethodHandle constructor(Class<?> owner, MethodType type) {
        try {
            return hideSlice(inside(owner).findConstructor(owner, type));
        } catch (ReflectiveOperationException e) {
            throw wrongBinding(e);
        }
    }

    private static MethodHandle getter(Class<?> owner, String field) {
        try {
            return inside(owner).findGetter(owner, field, L).asType(methodType(L, Object.class));
        } catch (ReflectiveOperationException e) {
            throw wrongBinding(e);
        }
    }

    private static MethodHandles.Lookup inside(Class<?> type) throws IllegalAccessException {
        return MethodHandles.privateLookupIn(type, MethodHandles.lookup());
    }

    private static MethodHandle hideSlice(MethodHandle handle) {
        MethodType type = handle.type();
        for (int i = 0; i < type.parameterCount(); i++) {
            if (type.parameterType(i) == SLICE) {
                type = type.changeParameterType(i, Object.class);
            }
        }
        return handle.asType(type.returnType() == SLICE ? type.changeReturnType(Object.class) : type);
    }

    private static LinkageError wrongBinding(ReflectiveOperationException cause) {
        return new LinkageError("Pergola needs leveldbjni-all 1.8 on the class path, and no other version", cause);
    }
}
