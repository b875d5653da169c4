package dev.pergola.query.batch;

import dev.pergola.query.budget.Meter;
import it.unimi.dsi.fastutil.HashCommon;

/**
 * A set of vertex IDs whose cost follows its size, not the graph's: a hash table at first, and one bit for every ID
 * once that is no longer much larger.
 */
public final class VertexSet {
    private static final int FIRST_TABLE_LENGTH = 32;

    /** The table is given up when the bits would be at most this many times its size. */
    private static final int BITS_PER_TABLE = 16;

    private final long wordCount;
    private final Meter meter;

    /** IDs probed in a line, with 0 for a free place; or, if dense, the bits. */
    private long[] words = {};

    private boolean dense;
    private int tableSize;

    /** Every ID must be at least 1 and below the limit. */
    public VertexSet(long idLimit, Meter meter) {
        this.wordCount = (idLimit >>> 6) + 1;
        this.meter = meter;
        resize(FIRST_TABLE_LENGTH);
    }

    public boolean contains(long vertex) {
        return dense ? (words[(int) (vertex >>> 6)] & (1L << vertex)) != 0 : words[probe(vertex)] != 0;
    }

    /** Adds a vertex, and says whether it is new. */
    public boolean add(long vertex) {
        makeRoom(1);
        return dense ? setBit(words, vertex) != 0 : addToTable(vertex);
    }

    /** Adds the first {@code count} vertices, lists the positions of those that are new, and returns how many are. */
    public int addAll(long[] vertices, int count, int[] fresh) {
        makeRoom(count);
        int freshCount = 0;
        if (dense) {
            long[] bits = words;
            for (int i = 0; i < count; i++) {
                fresh[freshCount] = i;
                freshCount += setBit(bits, vertices[i]);
            }
        } else {
            for (int i = 0; i < count; i++) {
                if (addToTable(vertices[i])) {
                    fresh[freshCount++] = i;
                }
            }
        }
        return freshCount;
    }

    /** Gives the memory back. The set is not to be used again. */
    public void release() {
        meter.release((long) Long.BYTES * words.length);
    }

    /** Returns 1 if the bit was clear, without a branch: in a search, that is as likely as not. */
    private static int setBit(long[] bits, long vertex) {
        int position = (int) (vertex >>> 6);
        long word = bits[position];
        bits[position] = word | (1L << vertex);
        return (int) (~word >>> vertex) & 1;
    }

    private boolean addToTable(long vertex) {
        int position = probe(vertex);
        if (words[position] != 0) {
            return false;
        }
        words[position] = vertex;
        tableSize++;
        return true;
    }

    private int probe(long vertex) {
        int mask = words.length - 1;
        int position = (int) HashCommon.mix(vertex) & mask;
        while (words[position] != 0 && words[position] != vertex) {
            position = (position + 1) & mask;
        }
        return position;
    }

    private void makeRoom(int count) {
        if (!dense && 2 * (tableSize + count) > words.length) {
            resize(HashCommon.nextPowerOfTwo(4 * (tableSize + count)));
        }
    }

    private void resize(int tableLength) {
        long[] old = words;
        dense = wordCount <= (long) BITS_PER_TABLE * tableLength;
        int length = dense ? Math.toIntExact(wordCount) : tableLength;
        meter.reserve((long) Long.BYTES * length);
        words = new long[length];
        for (long vertex : old) {
            if (vertex != 0 && dense) {
                setBit(words, vertex);
            } else if (vertex != 0) {
                words[probe(vertex)] = vertex;
            }
        }
        meter.release((long) Long.BYTES * old.length);
    }
}
