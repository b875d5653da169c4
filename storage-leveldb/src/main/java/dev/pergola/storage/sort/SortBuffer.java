package dev.pergola.storage.sort;

import it.unimi.dsi.fastutil.ints.IntArrays;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Records in memory, put in unsigned byte order by a radix sort on eight of their bytes at a time. */
final class SortBuffer {
    /** A length, and a start and a prefix in each of the two sets of arrays that the sort moves between. */
    private static final int BYTES_PER_RECORD = 4 + 2 * (4 + 8);

    private static final int PREFETCHED_RECORDS = 64;
    private static final int FEW_RECORDS = 96;
    private static final int MAX_RADIX_DEPTH = 64;
    private static final VarHandle LONG = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
    private static final VarHandle INT = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.BIG_ENDIAN);

    private final int capacity;
    /** Each record after its length. */
    private byte[] data = new byte[1024];

    private int used;
    private int[] starts = new int[64];
    private int count;
    private long weight;

    SortBuffer(int capacity) {
        this.capacity = capacity;
    }

    /** The first eight of {@code bytes[from, until)}, filled up with zeros. */
    static long prefix(byte[] bytes, int from, int until) {
        if (until - from >= Long.BYTES) {
            return (long) LONG.get(bytes, from);
        }
        long prefix = 0;
        for (int i = from; i < until; i++) {
            prefix |= (bytes[i] & 0xFFL) << (56 - 8 * (i - from));
        }
        return prefix;
    }

    /** An empty buffer takes a record of any length. */
    boolean hasRoomFor(int length) {
        return count == 0 || weight + length + BYTES_PER_RECORD <= capacity;
    }

    void add(byte[] record, int length) {
        int needed = used + Integer.BYTES + length;
        weight += length + BYTES_PER_RECORD;
        if (needed > data.length) {
            data = Arrays.copyOf(data, grown(needed));
        }
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, grown(count + 1));
        }
        INT.set(data, used, length);
        System.arraycopy(record, 0, data, used + Integer.BYTES, length);
        starts[count++] = used + Integer.BYTES;
        used = needed;
    }

    void clear() {
        used = 0;
        count = 0;
        weight = 0;
    }

    void sort() {
        new RadixSort().sort(0, count, 0);
    }

    RecordCursor cursor() {
        return new RecordCursor() {
            private final int usualLength = used / Math.max(1, count) - Integer.BYTES;
            private int position;

            @SuppressWarnings("UnusedVariable") // Keeps the compiler from dropping the reads.
            private int prefetched;

            @Override
            public boolean next() {
                if (position == count) {
                    return false;
                }
                if (position % PREFETCHED_RECORDS == 0) {
                    // Sorted records lie anywhere. These reads do not depend on each other, so their misses overlap.
                    for (int ahead = position; ahead < Math.min(count, position + PREFETCHED_RECORDS); ahead++) {
                        int start = starts[ahead];
                        prefetched += data[start - Integer.BYTES] + data[Math.min(start + usualLength, used - 1)];
                    }
                }
                bytes = data;
                from = starts[position++];
                until = end(from);
                return true;
            }
        };
    }

    /** Doubles, but not far past what a full buffer of such records needs. */
    private int grown(int needed) {
        long whenFull = (long) needed * capacity / weight;
        return (int) Math.min(2L * needed, Math.max(needed, whenFull + whenFull / 16));
    }

    private int end(int start) {
        return start + (int) INT.get(data, start - Integer.BYTES);
    }

    private int compare(int left, int right) {
        return Arrays.compareUnsigned(data, left, end(left), data, right, end(right));
    }

    private final class RadixSort {
        private final long[] prefixes = new long[count];
        private final long[] sparePrefixes = new long[count];
        private final int[] spareStarts = new int[count];
        private final int[] positions = new int[256];

        /** Sorts records that agree on their first {@code depth} bytes. */
        void sort(int from, int until, int depth) {
            if (until - from <= FEW_RECORDS || depth >= MAX_RADIX_DEPTH) {
                System.arraycopy(starts, from, spareStarts, from, until - from);
                IntArrays.mergeSort(starts, from, until, SortBuffer.this::compare, spareStarts);
                return;
            }
            sortByPrefix(from, until, loadPrefixes(from, until, depth));
            for (int first = from, last; first < until; first = last) {
                last = first + 1;
                while (last < until && prefixes[last] == prefixes[first]) {
                    last++;
                }
                if (last - first > 1) {
                    sort(first, last, depth + Long.BYTES);
                }
            }
        }

        /** Returns the bits in which the prefixes differ, or none if they are in order already. */
        private long loadPrefixes(int from, int until, int depth) {
            long differing = 0;
            boolean ordered = true;
            for (int i = from; i < until; i++) {
                prefixes[i] = prefix(data, starts[i] + depth, end(starts[i]));
                differing |= prefixes[i] ^ prefixes[from];
                ordered &= i == from || Long.compareUnsigned(prefixes[i - 1], prefixes[i]) <= 0;
            }
            return ordered ? 0 : differing;
        }

        private void sortByPrefix(int from, int until, long differing) {
            boolean inSpare = false;
            for (int shift = 0; shift < Long.SIZE; shift += 8) {
                if ((differing >>> shift & 0xFF) != 0) {
                    if (inSpare) {
                        distribute(sparePrefixes, spareStarts, prefixes, starts, from, until, shift);
                    } else {
                        distribute(prefixes, starts, sparePrefixes, spareStarts, from, until, shift);
                    }
                    inSpare = !inSpare;
                }
            }
            if (inSpare) {
                System.arraycopy(sparePrefixes, from, prefixes, from, until - from);
                System.arraycopy(spareStarts, from, starts, from, until - from);
            }
        }

        private void distribute(
                long[] keys, int[] values, long[] toKeys, int[] toValues, int from, int until, int shift) {
            Arrays.fill(positions, 0);
            for (int i = from; i < until; i++) {
                positions[(int) (keys[i] >>> shift) & 0xFF]++;
            }
            for (int digit = 0, next = from; digit < positions.length; digit++) {
                int records = positions[digit];
                positions[digit] = next;
                next += records;
            }
            for (int i = from; i < until; i++) {
                int to = positions[(int) (keys[i] >>> shift) & 0xFF]++;
                toKeys[to] = keys[i];
                toValues[to] = values[i];
            }
        }
    }
}
