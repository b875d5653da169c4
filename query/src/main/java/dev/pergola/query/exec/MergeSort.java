package dev.pergola.query.exec;

import it.unimi.dsi.fastutil.ints.IntComparator;
import org.jspecify.annotations.Nullable;

/**
 * A stable bottom-up merge sort of rows, in O(n log n), that can stop and go on. An entry has a row's number in its low
 * bits, and above them the start of its key. So most comparisons need not look at the rows.
 */
final class MergeSort {
    static final int BYTES_PER_ROW = 2 * Long.BYTES;

    private final long rowMask;
    private final @Nullable IntComparator ties;
    private long[] source;
    private long[] target;

    /** The length of the runs being merged. */
    private int width = 1;

    private int written;
    private int left;
    private int leftEnd;
    private int right;
    private int rightEnd;

    /**
     * Takes over the starts of the rows' keys, each of at most {@link #keyBits}.
     *
     * @param ties compares rows whose keys start alike; null if the starts are the whole keys
     */
    MergeSort(long[] starts, @Nullable IntComparator ties) {
        int rowBits = Long.SIZE - 1 - keyBits(starts.length);
        for (int row = 0; row < starts.length; row++) {
            starts[row] = (starts[row] << rowBits) | row;
        }
        this.rowMask = (1L << rowBits) - 1;
        this.ties = ties;
        this.source = starts;
        this.target = new long[starts.length];
    }

    /** The bits that an entry has to spare beside the number of one of so many rows. */
    static int keyBits(int rows) {
        return Long.numberOfLeadingZeros(rows) - 1;
    }

    /** Moves up to so many rows, and says whether the order is complete. */
    boolean advance(int moves) {
        int size = source.length;
        for (int done = 0; done < moves && width < size; ) {
            if (written == rightEnd) {
                left = written;
                leftEnd = Math.min(size, left + width);
                right = leftEnd;
                rightEnd = Math.min(size, right + width);
            }
            int count = Math.min(moves - done, rightEnd - written);
            merge(written + count);
            done += count;
            if (written == size) {
                long[] merged = target;
                target = source;
                source = merged;
                width *= 2;
                written = 0;
                rightEnd = 0;
            }
        }
        return width >= size;
    }

    /** Once the order is complete. */
    int rowAt(int position) {
        return (int) (source[position] & rowMask);
    }

    private void merge(int until) {
        long[] from = source;
        int first = left;
        int second = right;
        int at = written;
        for (; at < until && first < leftEnd && second < rightEnd; at++) {
            long one = from[first];
            long other = from[second];
            int takesFirst = ties != null && (one ^ other) <= rowMask
                    ? (ties.compare((int) (one & rowMask), (int) (other & rowMask)) <= 0 ? 1 : 0)
                    : (int) ((one - other) >>> (Long.SIZE - 1));
            // Without a branch, which would be guessed wrong every other time.
            target[at] = other ^ ((one ^ other) & -takesFirst);
            first += takesFirst;
            second += 1 - takesFirst;
        }
        for (; at < until; at++) {
            target[at] = first < leftEnd ? from[first++] : from[second++];
        }
        left = first;
        right = second;
        written = until;
    }
}
