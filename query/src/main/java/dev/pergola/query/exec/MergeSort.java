package dev.pergola.query.exec;

import it.unimi.dsi.fastutil.ints.IntComparator;
import java.util.Arrays;

/** A stable bottom-up merge sort of row numbers, in O(n log n), that can stop and go on. */
final class MergeSort {
    private final IntComparator comparator;
    private int[] source;
    private int[] target;

    /** The length of the runs being merged. */
    private int width = 1;

    private int written;
    private int left;
    private int leftEnd;
    private int right;
    private int rightEnd;

    MergeSort(int size, IntComparator comparator) {
        this.comparator = comparator;
        this.source = new int[size];
        this.target = new int[size];
        Arrays.setAll(source, row -> row);
    }

    /** Moves up to so many rows, and says whether the order is complete. */
    boolean advance(int moves) {
        int size = source.length;
        for (int move = 0; move < moves && width < size; move++) {
            if (written == rightEnd) {
                left = written;
                leftEnd = Math.min(size, left + width);
                right = leftEnd;
                rightEnd = Math.min(size, right + width);
            }
            boolean fromLeft =
                    left < leftEnd && (right == rightEnd || comparator.compare(source[left], source[right]) <= 0);
            target[written++] = fromLeft ? source[left++] : source[right++];
            if (written == size) {
                int[] merged = target;
                target = source;
                source = merged;
                width *= 2;
                written = 0;
                rightEnd = 0;
            }
        }
        return width >= size;
    }

    int[] order() {
        return source;
    }
}
