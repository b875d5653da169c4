package dev.pergola.storage.bulk;

import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** External IDs in the form that {@link ExternalIds} compares, each known by its position here. */
final class IdBatch {
    /** The bits of a tag that it leaves free. */
    static final int PAYLOAD_BITS = 42;

    static final long TEXT = 1L << 62;

    private static final long USED = 1L << 63;
    private static final int MAX_DIGITS = 19;

    /** The integer, or the text's hash. */
    long[] keys = {};
    /** The space, and whether the ID is text. Never 0. */
    long[] tags = {};
    /** For each text its length, and then its UTF-8 bytes eight to a long. */
    long[] words = {};
    /** Where each ID's words start, and so where those of the one before end. */
    int[] firstWords = {0};

    int size;

    /** Unknown to the input, so that no file's IDs can be made to collide. */
    private final long seed = ThreadLocalRandom.current().nextLong();

    /** Returns the ID's position. */
    int add(int space, Object id) {
        if (size + 1 >= keys.length) {
            keys = LongArrays.grow(keys, size + 2);
            tags = LongArrays.ensureCapacity(tags, keys.length);
            firstWords = IntArrays.ensureCapacity(firstWords, keys.length);
        }
        tags[size] = USED | (long) space << PAYLOAD_BITS;
        firstWords[size + 1] = firstWords[size];
        Long number = id instanceof String text ? integerOf(text) : (Long) id;
        if (number != null) {
            keys[size] = number;
        } else {
            addText((String) id);
        }
        return size++;
    }

    void clear() {
        size = 0;
    }

    /** Ignores the tag's payload. */
    long hash(long key, long tag) {
        return HashCommon.murmurHash3((key ^ seed) + HashCommon.mix(tag >>> PAYLOAD_BITS));
    }

    /** The integer that is printed as just this text, or null. */
    static @Nullable Long integerOf(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        if (text.length() == start || text.length() > start + MAX_DIGITS) {
            return null;
        }
        long magnitude = 0;
        for (int i = start; i < text.length(); i++) {
            char digit = text.charAt(i);
            if (digit < '0' || digit > '9') {
                return null;
            }
            magnitude = 10 * magnitude + (digit - '0');
        }
        long number = start == 0 ? magnitude : -magnitude;
        boolean overflows = number != 0 && (number < 0) != (start == 1);
        return overflows || (text.charAt(start) == '0' && text.length() > 1) ? null : number;
    }

    private void addText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int end = firstWords[size];
        words = LongArrays.grow(words, end + 2 + bytes.length / Long.BYTES);
        words[end++] = bytes.length;
        long hash = HashCommon.murmurHash3(seed + bytes.length);
        for (int from = 0; from < bytes.length; from += Long.BYTES) {
            words[end] = SortBuffer.prefix(bytes, from, bytes.length);
            hash = HashCommon.murmurHash3(hash ^ words[end++]);
        }
        keys[size] = hash;
        tags[size] |= TEXT;
        firstWords[size + 1] = end;
    }
}
