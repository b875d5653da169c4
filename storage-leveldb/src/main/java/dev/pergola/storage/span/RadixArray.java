package dev.pergola.storage.span;

import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** A sparse, immutable array with long indexes. Setting one copies a node of 64 references for each level. */
final class RadixArray<T> {
    private static final int BITS = 6;
    private static final int WIDTH = 1 << BITS;
    private static final int MASK = WIDTH - 1;

    private final @Nullable Object[] root;
    /** How far an index is shifted to choose among the root's children. */
    private final int shift;

    RadixArray() {
        this(new Object[WIDTH], 0);
    }

    private RadixArray(@Nullable Object[] root, int shift) {
        this.root = root;
        this.shift = shift;
    }

    @SuppressWarnings("unchecked") // Only set() puts anything in a leaf.
    @Nullable
    T get(long index) {
        if (index >>> shift >= WIDTH) {
            return null;
        }
        @Nullable Object[] node = root;
        for (int level = shift; level > 0; level -= BITS) {
            node = (@Nullable Object[]) node[(int) (index >>> level) & MASK];
            if (node == null) {
                return null;
            }
        }
        return (T) node[(int) index & MASK];
    }

    RadixArray<T> with(long index, @Nullable T value) {
        return withAll(new long[] {index}, unused -> value);
    }

    /** Sets ascending indexes, of which there is at least one, and copies each node once. */
    RadixArray<T> withAll(long[] indexes, LongFunction<? extends @Nullable T> values) {
        @Nullable Object[] top = root;
        int level = shift;
        for (; indexes[indexes.length - 1] >>> level >= WIDTH; level += BITS) {
            @Nullable Object[] parent = new Object[WIDTH];
            parent[0] = top;
            top = parent;
        }
        return new RadixArray<>(set(top, level, indexes, 0, indexes.length, values), level);
    }

    /** The first index from this one on that has a value, or -1. */
    long nextIndex(long from) {
        return from >>> shift >= WIDTH ? -1 : next(root, shift, from);
    }

    private @Nullable Object[] set(
            @Nullable Object @Nullable [] node,
            int level,
            long[] indexes,
            int from,
            int until,
            LongFunction<? extends @Nullable T> values) {
        @Nullable Object[] copy = node == null ? new Object[WIDTH] : node.clone();
        for (int first = from, end = from; first < until; first = end) {
            while (end < until && indexes[end] >>> level == indexes[first] >>> level) {
                end++;
            }
            int child = (int) (indexes[first] >>> level) & MASK;
            copy[child] = level == 0
                    ? values.apply(indexes[first])
                    : set((@Nullable Object[]) copy[child], level - BITS, indexes, first, end, values);
        }
        return copy;
    }

    private static long next(@Nullable Object[] node, int level, long from) {
        long index = from;
        for (int child = (int) (from >>> level) & MASK; child < WIDTH; child++) {
            Object below = node[child];
            if (below != null) {
                long found = level == 0 ? index : next((@Nullable Object[]) below, level - BITS, index);
                if (found >= 0) {
                    return found;
                }
            }
            index = ((index >>> level) + 1) << level;
        }
        return -1;
    }
}
