package dev.pergola.storage.page;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import java.util.Arrays;

/** A stretch of an index: its keys in order, end to end, and the element of each. */
public final class IndexPage extends Page {
    private final byte[] keys;
    /** Where each key starts, and then where the last ends. */
    private final PackedLongs offsets;

    private final PackedLongs elements;

    IndexPage(long asOf, byte[] keys, PackedLongs offsets, PackedLongs elements) {
        super(asOf);
        this.keys = keys;
        this.offsets = offsets;
        this.elements = elements;
    }

    public static IndexPage decode(byte[] stored) {
        ByteReader in = open(stored);
        return new IndexPage(ALWAYS, in.getSized(), PackedLongs.read(in), PackedLongs.read(in));
    }

    public int rows() {
        return elements.size();
    }

    public long element(int row) {
        return elements.get(row);
    }

    public byte[] key(int row) {
        return Arrays.copyOfRange(keys, (int) offsets.get(row), (int) offsets.get(row + 1));
    }

    /** Orders the row's key against another. */
    public int compare(int row, byte[] key) {
        return Arrays.compareUnsigned(keys, (int) offsets.get(row), (int) offsets.get(row + 1), key, 0, key.length);
    }

    /** The first row whose key is not below the one given, or {@link #rows}. */
    public int firstAtLeast(byte[] key) {
        int low = 0;
        int high = rows();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (compare(middle, key) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    @Override
    long weight() {
        return 64 + keys.length + offsets.weight() + elements.weight();
    }

    @Override
    void write(ByteWriter out) {
        offsets.write(out.putSized(keys));
        elements.write(out);
    }
}
