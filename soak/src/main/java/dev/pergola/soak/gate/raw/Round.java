package dev.pergola.soak.gate.raw;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One timed round of one query.
 *
 * @param number from 1
 * @param warmUps the calls on other inputs that came before the first round
 * @param plans as {@code EXPLAIN ANALYZE} shows them before and after the round
 * @param errors how many calls failed with each code; their times are among the samples, and their counters are 0
 * @param firstError the message of the first of them
 * @param peakWorkingSetBytes of the process so far; 0 where it is not known
 * @param samples an item for each call, in the order of the inputs
 */
public record Round(
        String query,
        int number,
        int warmUps,
        List<String> plans,
        Map<String, Long> errors,
        @Nullable String firstError,
        Usage usage,
        long peakWorkingSetBytes,
        Map<Reading, long[]> samples) {
    private static final long[] NONE = {};

    public long[] of(Reading reading) {
        return samples.getOrDefault(reading, NONE);
    }

    /** The calls of which every reading is there. */
    public int size() {
        int size = Integer.MAX_VALUE;
        for (Reading reading : Reading.values()) {
            size = Math.min(size, of(reading).length);
        }
        return size;
    }
}
