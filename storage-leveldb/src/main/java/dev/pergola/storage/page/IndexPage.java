package dev.pergola.storage.page;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.Keys;
import java.util.Arrays;

/** A stretch of an index: its keys in order, end to end, and the element of each. */
public final class IndexPage extends Page {
    private static final int ROWS_PER_FENCE = 16;
    private static final int NEAR_FENCES = 8;

    private final byte[] keys;
    /** Where each key starts, and then where the last ends. */
    private final PackedLongs offsets;

    private final PackedLongs elements;

    /** The length of every key, if they all have one, which spares reading the offsets; else 0. */
    private final int keyLength;

    /** How many bytes all keys start with. */
    private final int sharedLength;

    /** The next eight bytes of every so many keys. They narrow a search in a few cache lines, not one for each probe. */
    private final long[] fences;

    /** The same eight bytes of the first key, and the rows for each step by which they rise up to the last key's. */
    private final long firstWord;

    private final double rowsPerStep;

    IndexPage(long asOf, byte[] keys, PackedLongs offsets, PackedLongs elements) {
        super(asOf);
        this.keys = keys;
        this.offsets = offsets;
        this.elements = elements;
        int rows = elements.size();
        int length = rows == 0 ? 0 : keys.length / rows;
        for (int row = 0; row <= rows && length > 0; row++) {
            length = offsets.get(row) == (long) row * length ? length : 0;
        }
        this.keyLength = length;
        this.sharedLength = rows < 2 ? 0 : Math.max(0, Arrays.mismatch(key(0), key(rows - 1)));
        this.fences = new long[(rows + ROWS_PER_FENCE - 1) / ROWS_PER_FENCE];
        Arrays.setAll(fences, i -> word(i * ROWS_PER_FENCE));
        this.firstWord = rows == 0 ? 0 : word(0);
        this.rowsPerStep = rows < 2 ? 0 : (rows - 1) / Math.max(1, unsigned(word(rows - 1) - firstWord));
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
        return Arrays.copyOfRange(keys, start(row), start(row + 1));
    }

    /** Orders the row's key against another. */
    public int compare(int row, byte[] key) {
        return Arrays.compareUnsigned(keys, start(row), start(row + 1), key, 0, key.length);
    }

    /** The element with exactly this key, or 0. Keys that rise evenly, as generated ones do, are found at the first try. */
    public long ownerOf(byte[] key) {
        int row = guess(key);
        if (row < rows() && compare(row, key) == 0) {
            return element(row);
        }
        row = firstAtLeast(key);
        return row < rows() && compare(row, key) == 0 ? element(row) : 0;
    }

    /** The first row whose key is not below the one given, or {@link #rows}. */
    public int firstAtLeast(byte[] key) {
        int low = 0;
        int high = rows();
        if (key.length >= sharedLength && Arrays.equals(keys, 0, sharedLength, key, 0, sharedLength)) {
            long word = Keys.word(key, sharedLength, key.length);
            int fence = fencesBelow(word);
            low = Math.max(0, fence - 1) * ROWS_PER_FENCE;
            if (fence < fences.length && fences[fence] == word) {
                fence = word == Long.MAX_VALUE ? fences.length : fencesBelow(word + 1);
            }
            high = Math.min(high, fence * ROWS_PER_FENCE);
        }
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

    /** Where a key would be if the keys rose evenly. It may be past the last row. */
    public int guess(byte[] key) {
        return guess(wordOf(key));
    }

    /** The row from which a search for a key of this page looks at a few rows. */
    public int fenceBefore(byte[] key) {
        return Math.max(0, fencesBelow(wordOf(key)) - 1) * ROWS_PER_FENCE;
    }

    /** Brings a row into the processor's cache. The result means nothing, here and in the next two. */
    public long touchRow(int row) {
        return row < rows() ? keys[start(row)] + elements.get(row) : 0;
    }

    public long touchFences(int row) {
        return row < rows() ? fences[row / ROWS_PER_FENCE] + keys[0] : 0;
    }

    public long touchStretch(int from) {
        long sum = 0;
        for (int row = from; row <= from + ROWS_PER_FENCE; row += ROWS_PER_FENCE / 4) {
            sum += touchRow(row);
        }
        return sum;
    }

    @Override
    long weight() {
        return 112 + keys.length + 8L * fences.length + offsets.weight() + elements.weight();
    }

    @Override
    void write(ByteWriter out) {
        offsets.write(out.putSized(keys));
        elements.write(out);
    }

    private int start(int row) {
        return keyLength > 0 ? row * keyLength : (int) offsets.get(row);
    }

    private long word(int row) {
        return Keys.word(keys, start(row) + sharedLength, start(row + 1));
    }

    private static double unsigned(long value) {
        return 2.0 * (value >>> 1);
    }

    private long wordOf(byte[] key) {
        return Keys.word(key, Math.min(sharedLength, key.length), key.length);
    }

    private int guess(long word) {
        return word <= firstWord ? 0 : (int) (unsigned(word - firstWord) * rowsPerStep + 0.5);
    }

    /** Looks near the guess first, which spares most of the cache misses of a search. */
    private int fencesBelow(long word) {
        int near = Math.min(guess(word) / ROWS_PER_FENCE, fences.length);
        int low = near > NEAR_FENCES && fences[near - NEAR_FENCES - 1] < word ? near - NEAR_FENCES : 0;
        int high = near + NEAR_FENCES < fences.length && fences[near + NEAR_FENCES] >= word
                ? near + NEAR_FENCES
                : fences.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (fences[middle] < word) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
