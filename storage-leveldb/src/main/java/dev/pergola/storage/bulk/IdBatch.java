package dev.pergola.storage.bulk;

import dev.pergola.storage.codec.Keys;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.booleans.BooleanArrays;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.nio.ByteBuffer;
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

    /** Unknown to the input, so that no file's IDs can be made to collide. */
    private static final long SEED = ThreadLocalRandom.current().nextLong();

    /** The integer, or the text's hash. */
    long[] keys = {};
    /** The space, and whether the ID is text. Never 0. */
    long[] tags = {};
    /** For each text its length, and then its UTF-8 bytes eight to a long. */
    long[] words = {};
    /** Where each ID's words start, and so where those of the one before end. */
    int[] firstWords = {0};

    int size;

    /** Whether each came as a {@link String}. */
    private boolean[] givenAsText = {};

    IdBatch(int capacity) {
        grow(capacity + 1);
    }

    /** Returns the ID's position. */
    int add(int space, Object id) {
        if (size + 1 >= keys.length) {
            grow(size + 2);
        }
        tags[size] = USED | (long) space << PAYLOAD_BITS;
        firstWords[size + 1] = firstWords[size];
        givenAsText[size] = id instanceof String;
        Long number = id instanceof String text ? integerOf(text) : (Long) id;
        if (number != null) {
            keys[size] = number;
        } else {
            addText((String) id);
        }
        return size++;
    }

    /** The ID as it was added. */
    Object id(int position) {
        if ((tags[position] & TEXT) == 0) {
            return givenAsText[position] ? Long.toString(keys[position]) : (Object) keys[position];
        }
        int first = firstWords[position];
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * (firstWords[position + 1] - first - 1));
        bytes.asLongBuffer().put(words, first + 1, bytes.capacity() / Long.BYTES);
        return new String(bytes.array(), 0, (int) words[first], StandardCharsets.UTF_8);
    }

    void clear() {
        size = 0;
    }

    /** Ignores the tag's payload. */
    static long hash(long key, long tag) {
        return HashCommon.murmurHash3((key ^ SEED) + HashCommon.mix(tag >>> PAYLOAD_BITS));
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

    private void grow(int capacity) {
        keys = LongArrays.grow(keys, capacity);
        tags = LongArrays.ensureCapacity(tags, keys.length);
        firstWords = IntArrays.ensureCapacity(firstWords, keys.length);
        givenAsText = BooleanArrays.ensureCapacity(givenAsText, keys.length);
    }

    private void addText(String text) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        int end = firstWords[size];
        words = LongArrays.grow(words, end + 2 + bytes.length / Long.BYTES);
        words[end++] = bytes.length;
        long hash = HashCommon.murmurHash3(SEED + bytes.length);
        for (int from = 0; from < bytes.length; from += Long.BYTES) {
            words[end] = Keys.word(bytes, from, bytes.length) ^ Long.MIN_VALUE;
            hash = HashCommon.murmurHash3(hash ^ words[end++]);
        }
        keys[size] = hash;
        tags[size] |= TEXT;
        firstWords[size + 1] = end;
    }
}
