package dev.pergola.query.budget;

import java.lang.ref.SoftReference;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Large arrays that searches have finished with, kept for the next. Memory that the process has not touched yet costs a
 * page fault every 4 KiB, which can take longer than the search that fills it. The garbage collector may take them at
 * any time. Thread-safe.
 */
public final class SpareArrays {
    /** Shorter arrays are left to the garbage collector. */
    public static final int LEAST_LENGTH = 1 << 16;

    private static final int LENGTHS_PER_DOUBLING = 32;

    private record Spare(Class<?> type, int length, long bytes, SoftReference<Object> array) {}

    private final long capacity;

    /** The newest first. */
    private final Deque<Spare> spares = new ArrayDeque<>();

    private long bytes;

    SpareArrays(long capacity) {
        this.capacity = capacity;
    }

    /** A length that is at most 3% more, so that a graph that has changed a little still needs the same arrays. */
    public static long roundUp(long length) {
        long step = length < LEAST_LENGTH ? 1 : Long.highestOneBit(length) / LENGTHS_PER_DOUBLING;
        return (length + step - 1) / step * step;
    }

    /** As {@link Arrays#copyOf}, but the caller gives up the old array, and nothing may use it again. */
    public int[] resize(int[] old, int length) {
        int[] resized = take(int[].class, length);
        int kept = Math.min(old.length, length);
        if (resized == null) {
            resized = new int[length];
        } else {
            Arrays.fill(resized, kept, length, 0);
        }
        System.arraycopy(old, 0, resized, 0, kept);
        keep(old, old.length, Integer.BYTES);
        return resized;
    }

    /** As {@link #resize(int[], int)}. */
    public long[] resize(long[] old, int length) {
        long[] resized = take(long[].class, length);
        int kept = Math.min(old.length, length);
        if (resized == null) {
            resized = new long[length];
        } else {
            Arrays.fill(resized, kept, length, 0);
        }
        System.arraycopy(old, 0, resized, 0, kept);
        keep(old, old.length, Long.BYTES);
        return resized;
    }

    private <A> @Nullable A take(Class<A> type, int length) {
        if (length < LEAST_LENGTH) {
            return null;
        }
        synchronized (this) {
            for (Iterator<Spare> each = spares.iterator(); each.hasNext(); ) {
                Spare spare = each.next();
                if (spare.type == type && spare.length == length) {
                    each.remove();
                    bytes -= spare.bytes;
                    return type.cast(spare.array.get());
                }
            }
            return null;
        }
    }

    private void keep(Object array, int length, int width) {
        long weight = (long) length * width;
        if (length < LEAST_LENGTH || weight > capacity) {
            return;
        }
        synchronized (this) {
            spares.addFirst(new Spare(array.getClass(), length, weight, new SoftReference<>(array)));
            bytes += weight;
            while (bytes > capacity) {
                bytes -= spares.removeLast().bytes;
            }
        }
    }
}
