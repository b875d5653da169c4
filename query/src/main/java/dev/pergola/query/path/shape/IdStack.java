package dev.pergola.query.path.shape;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;

/** A stack of IDs that finds the topmost place of one in constant time. Each hash chain runs down the stack. */
final class IdStack {
    private static final int CHAINS_PER_ID = 8;

    private long[] ids = new long[16];

    /** Places are kept plus one, so that 0 ends a chain. */
    private int[] below = new int[ids.length];

    private int[] tops = new int[CHAINS_PER_ID * ids.length];
    private int size;

    long get(int place) {
        return ids[place];
    }

    void push(long id) {
        if (size == ids.length) {
            ids = Arrays.copyOf(ids, 2 * size);
            below = new int[ids.length];
            tops = new int[CHAINS_PER_ID * ids.length];
            for (int place = 0; place < size; place++) {
                chain(place);
            }
        }
        ids[size] = id;
        chain(size++);
    }

    void pop() {
        size--;
        tops[chainOf(ids[size])] = below[size];
    }

    /** Returns -1 if the ID is not there. */
    int lastPlaceOf(long id) {
        int place = tops[chainOf(id)] - 1;
        while (place >= 0 && ids[place] != id) {
            place = below[place] - 1;
        }
        return place;
    }

    private void chain(int place) {
        int chain = chainOf(ids[place]);
        below[place] = tops[chain];
        tops[chain] = place + 1;
    }

    private int chainOf(long id) {
        return (int) HashCommon.mix(id) & (tops.length - 1);
    }
}
