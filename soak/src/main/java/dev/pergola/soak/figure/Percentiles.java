package dev.pergola.soak.figure;

import java.util.Arrays;

/** By nearest rank. Of no values, all are 0. */
public record Percentiles(long p50, long p95, long p99, long max) {
    public static final Percentiles NONE = new Percentiles(0, 0, 0, 0);

    public static Percentiles of(long[] values) {
        long[] sorted = values.clone();
        Arrays.sort(sorted);
        return sorted.length == 0
                ? NONE
                : new Percentiles(at(sorted, 50), at(sorted, 95), at(sorted, 99), at(sorted, 100));
    }

    public Percentiles worst(Percentiles other) {
        return new Percentiles(
                Math.max(p50, other.p50), Math.max(p95, other.p95), Math.max(p99, other.p99), Math.max(max, other.max));
    }

    /** Whether nanoseconds are within limits in milliseconds. */
    public boolean isWithin(double p95Millis, double p99Millis) {
        return p95 <= p95Millis * Amounts.NANOS_PER_MILLI && p99 <= p99Millis * Amounts.NANOS_PER_MILLI;
    }

    public String describe() {
        return "P95 " + Amounts.time(p95) + ", P99 " + Amounts.time(p99);
    }

    private static long at(long[] sorted, int percent) {
        return sorted[(int) ((sorted.length * (long) percent + 99) / 100) - 1];
    }
}
