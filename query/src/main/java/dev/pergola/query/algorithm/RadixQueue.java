package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.vector.Access;
import dev.pergola.query.algorithm.vector.Longs;
import dev.pergola.query.algorithm.vector.Space;
import java.util.Arrays;

/**
 * A radix heap: vertices by cost, where no cost is added that is below the last one removed. An entry lies in the
 * bucket of the highest bit in which its cost differs from that one, and moves at most 64 times. A bucket is a stack of
 * blocks in one vector, so entries are read and written in order, which suits a file too.
 */
final class RadixQueue {
    /** A block holds the start of the block below it, and then entries of a cost and a vertex. */
    private static final int BLOCK = 128;

    private static final int HEADER = 2;
    private static final long NONE = 0;

    private final Longs blocks;

    /** Where each bucket's last entry ends. */
    private final long[] tops = new long[Long.SIZE];

    private final long[] least = new long[Long.SIZE];
    private long freeBlock = NONE;
    private long cost;
    private long size;

    RadixQueue(Space space) {
        this.blocks = space.longs(BLOCK, Access.RANDOM);
        Arrays.fill(least, Long.MAX_VALUE);
    }

    long size() {
        return size;
    }

    /** The cost of the vertices that were removed last. */
    long cost() {
        return cost;
    }

    void add(long newCost, long vertex) {
        int bucket = Long.SIZE - Long.numberOfLeadingZeros(newCost ^ cost);
        long top = tops[bucket] % BLOCK == 0 ? newBlock(tops[bucket]) : tops[bucket];
        blocks.set(top, newCost);
        blocks.set(top + 1, vertex);
        tops[bucket] = top + 2;
        least[bucket] = Math.min(least[bucket], newCost);
        size++;
    }

    /** Removes at least one of the vertices with the least cost, and returns how many. The queue is not empty. */
    int removeLeast(int[] into) {
        if (tops[0] == NONE) {
            int bucket = 1;
            while (tops[bucket] == NONE) {
                bucket++;
            }
            cost = least[bucket];
            least[bucket] = Long.MAX_VALUE;
            while (tops[bucket] != NONE) {
                long entry = pop(bucket);
                add(blocks.get(entry), blocks.get(entry + 1));
            }
        }
        int count = 0;
        while (count < into.length && tops[0] != NONE) {
            into[count++] = (int) blocks.get(pop(0) + 1);
        }
        return count;
    }

    /** Returns where the entry lies, until the next is added. */
    private long pop(int bucket) {
        long entry = tops[bucket] - 2;
        tops[bucket] = entry;
        if (entry % BLOCK == HEADER) {
            long block = entry - HEADER;
            tops[bucket] = blocks.get(block);
            blocks.set(block, freeBlock);
            freeBlock = block;
        }
        size--;
        return entry;
    }

    private long newBlock(long below) {
        long block = freeBlock;
        if (block == NONE) {
            block = blocks.size();
            blocks.grow(block + BLOCK);
        } else {
            freeBlock = blocks.get(block);
        }
        blocks.set(block, below);
        return block + HEADER;
    }
}
