package dev.pergola.storage.bulk;

import dev.pergola.storage.codec.Keys;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.booleans.BooleanArrays;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * External IDs in the form that {@link ExternalIds} compares, each known by its position here. An integer, a short text
 * and a UUID are their key, so that finding one touches a single place in memory. Only other texts have words.
 */
final class IdBatch {
    /** The bits of a tag that it leaves free. */
    static final int PAYLOAD_BITS = 41;

    // The forms of an ID, which are a tag's highest bits.
    private static final long FORM_MASK = 7L << 61;
    private static final long INTEGER = 1L << 61;
    private static final long SHORT_TEXT = 2L << 61;
    private static final long LOWER_CASE_UUID = 3L << 61;
    private static final long LONG_TEXT = 4L << 61;

    private static final int MAX_DIGITS = 19;

    /** The last of a key's sixteen bytes is the length. */
    private static final int MAX_SHORT_BYTES = 15;

    private static final int UUID_LENGTH = 36;

    /** For each ASCII character its value as a digit of a UUID, or -1. */
    private static final int[] HEX_DIGITS =
            IntStream.range(0, 128).map("0123456789abcdef"::indexOf).toArray();

    /** Unknown to the input, so that no file's IDs can be made to collide. */
    private static final long SEED = ThreadLocalRandom.current().nextLong();

    /** The integer, the first half of a short text or a UUID, or a long text's hash. */
    long[] keys = {};

    /** The second half, or 0. */
    long[] keyEnds = {};

    /** The form and the space. Never 0. */
    long[] tags = {};

    long[] hashes = {};

    /** For each long text its length, and then its UTF-8 bytes eight to a long. */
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
        firstWords[size + 1] = firstWords[size];
        givenAsText[size] = id instanceof String;
        Long number = id instanceof String text ? integerOf(text) : (Long) id;
        long form = number != null ? setKey(number, 0, INTEGER) : addText((String) id);
        tags[size] = form | (long) space << PAYLOAD_BITS;
        hashes[size] = hash(keys[size], keyEnds[size], tags[size]);
        return size++;
    }

    /** The ID as it was added. */
    Object id(int position) {
        long form = tags[position] & FORM_MASK;
        if (form == INTEGER) {
            return givenAsText[position] ? Long.toString(keys[position]) : (Object) keys[position];
        } else if (form == LOWER_CASE_UUID) {
            return new UUID(keys[position], keyEnds[position]).toString();
        } else if (form == SHORT_TEXT) {
            return textOf(new long[] {keys[position], keyEnds[position]}, 0, (byte) keyEnds[position]);
        }
        return textOf(words, firstWords[position] + 1, (int) words[firstWords[position]]);
    }

    void clear() {
        size = 0;
    }

    static boolean hasWords(long tag) {
        return (tag & FORM_MASK) == LONG_TEXT;
    }

    /** Ignores the tag's payload. */
    static long hash(long key, long keyEnd, long tag) {
        long start = keyEnd == 0 ? key ^ SEED : HashCommon.murmurHash3(key ^ SEED) + keyEnd;
        return HashCommon.murmurHash3(start + HashCommon.mix(tag >>> PAYLOAD_BITS));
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
        keyEnds = LongArrays.ensureCapacity(keyEnds, keys.length);
        hashes = LongArrays.ensureCapacity(hashes, keys.length);
        tags = LongArrays.ensureCapacity(tags, keys.length);
        firstWords = IntArrays.ensureCapacity(firstWords, keys.length);
        givenAsText = BooleanArrays.ensureCapacity(givenAsText, keys.length);
    }

    /** Returns the form, as the next one does. */
    private long setKey(long key, long keyEnd, long form) {
        keys[size] = key;
        keyEnds[size] = keyEnd;
        return form;
    }

    private long addText(String text) {
        if (text.length() == UUID_LENGTH && addUuid(text)) {
            return LOWER_CASE_UUID;
        }
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (bytes.length <= MAX_SHORT_BYTES) {
            return setKey(wordAt(bytes, 0), wordAt(bytes, Long.BYTES) | bytes.length, SHORT_TEXT);
        }
        int end = firstWords[size];
        words = LongArrays.grow(words, end + 2 + bytes.length / Long.BYTES);
        words[end++] = bytes.length;
        long hash = HashCommon.murmurHash3(SEED + bytes.length);
        for (int from = 0; from < bytes.length; from += Long.BYTES) {
            words[end] = wordAt(bytes, from);
            hash = HashCommon.murmurHash3(hash ^ words[end++]);
        }
        firstWords[size + 1] = end;
        return setKey(hash, 0, LONG_TEXT);
    }

    /** Returns whether the text is a UUID as {@link UUID#toString} prints it. */
    private boolean addUuid(String text) {
        if (text.charAt(8) != '-' || text.charAt(13) != '-' || text.charAt(18) != '-' || text.charAt(23) != '-') {
            return false;
        }
        long first = hexAt(text, 0) << 16 | hexAt(text, 4);
        long second = hexAt(text, 9) << 16 | hexAt(text, 14);
        long third = hexAt(text, 19) << 16 | hexAt(text, 24);
        long fourth = hexAt(text, 28) << 16 | hexAt(text, 32);
        setKey(first << 32 | second, third << 32 | fourth, LOWER_CASE_UUID);
        return (first | second | third | fourth) >= 0;
    }

    /** Four digits, or a negative number if they are none. */
    private static long hexAt(String text, int from) {
        int value = 0;
        for (int at = from; at < from + 4; at++) {
            value = value << 4 | HEX_DIGITS[Math.min(text.charAt(at), HEX_DIGITS.length - 1)];
        }
        return value;
    }

    private static long wordAt(byte[] bytes, int from) {
        return Keys.word(bytes, from, bytes.length) ^ Long.MIN_VALUE;
    }

    private static String textOf(long[] words, int first, int length) {
        int count = (length + Long.BYTES - 1) / Long.BYTES;
        ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * count);
        bytes.asLongBuffer().put(words, first, count);
        return new String(bytes.array(), 0, length, StandardCharsets.UTF_8);
    }
}
