package dev.pergola.storage.check;

import dev.pergola.storage.keyspace.KeyValue;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Compares two sets of entries of any size in fixed memory, and in any order. Each entry's hash is added to a bucket for
 * one set and subtracted for the other, so a bucket that ends at zero agrees but for a chance of 2⁻⁶⁴.
 */
final class Fingerprints {
    private static final int BUCKET_BITS = 16;

    private final long seed = ThreadLocalRandom.current().nextLong();
    private final long[] sums = new long[1 << BUCKET_BITS];

    void expect(KeyValue entry) {
        long key = hash(seed, entry.key());
        sums[bucket(key)] += hash(key, entry.value());
    }

    void found(KeyValue entry) {
        long key = hash(seed, entry.key());
        sums[bucket(key)] -= hash(key, entry.value());
    }

    boolean allAgree() {
        return Arrays.stream(sums).allMatch(sum -> sum == 0);
    }

    /** Whether this entry shares its bucket with a difference. */
    boolean isSuspect(KeyValue entry) {
        return sums[bucket(hash(seed, entry.key()))] != 0;
    }

    private static int bucket(long hash) {
        return (int) (hash >>> (Long.SIZE - BUCKET_BITS));
    }

    static long hash(long start, byte[] bytes) {
        long hash = HashCommon.murmurHash3(start + bytes.length + 1);
        long word = 0;
        for (int i = 0; i < bytes.length; i++) {
            word = word << 8 | (bytes[i] & 0xFF);
            if (i % Long.BYTES == Long.BYTES - 1 || i == bytes.length - 1) {
                hash = HashCommon.murmurHash3(hash ^ word);
                word = 0;
            }
        }
        return hash;
    }
}
