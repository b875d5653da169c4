package dev.pergola.soak.endurance;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Whether evenly spaced readings keep rising. The first quarter is warm-up. The rest, and then its second half, is cut in
 * three, and drifts if the median rises twice, by more than the noise and the tolerance, without slowing down, to a new
 * high. So a curve that levels off, a single step, a spike and a sawtooth do not drift, and a leak that starts late does.
 *
 * @param from the median of the first of the three parts
 * @param to that of the last
 */
record Drift(double from, double to, boolean rising) {
    static final int FEWEST_READINGS = 32;

    /** A rise below this share of the one an eighth of the readings earlier is levelling off. */
    private static final double STEADY = 0.75;

    /** From the roughness of normal noise to the standard error of a difference of two medians. */
    private static final double NOISE_FACTOR = 1.07;

    /** How much readings may rise in all: an amount, and on top of it a share of where they began. */
    record Tolerance(double amount, double share) {}

    static Drift of(double[] readings, Tolerance tolerance) {
        double[] settled = Arrays.copyOfRange(readings, readings.length / 4, readings.length);
        Drift whole = ofLast(settled.length / 3, STEADY * STEADY, settled, tolerance);
        Drift late = ofLast(settled.length / 6, STEADY, settled, tolerance);
        return late.rising && !whole.rising ? late : whole;
    }

    private static Drift ofLast(int part, double steady, double[] readings, Tolerance tolerance) {
        int start = readings.length - 3 * part;
        double first = median(readings, start, part);
        double middle = median(readings, start + part, part);
        double last = median(readings, start + 2 * part, part);
        double noise = NOISE_FACTOR * roughness(readings, start) / Math.sqrt(part);
        double step = Math.max(2 * noise, (tolerance.amount + tolerance.share * Math.abs(first)) / 2);
        double earlierHigh = IntStream.rangeClosed(0, start)
                .mapToDouble(from -> median(readings, from, part))
                .max()
                .orElseThrow();
        boolean rising = middle - first > step
                && last - middle > step
                && last - middle + noise >= steady * (middle - first)
                && last - earlierHigh > step;
        return new Drift(first, last, rising);
    }

    /** Of second differences, so that a trend does not count as noise. */
    private static double roughness(double[] readings, int start) {
        double[] bends = IntStream.range(start + 2, readings.length)
                .mapToDouble(i -> Math.abs(readings[i] - 2 * readings[i - 1] + readings[i - 2]))
                .toArray();
        return median(bends, 0, bends.length);
    }

    /** One of the readings, never a mean of two, which would turn one step into two. */
    private static double median(double[] readings, int from, int count) {
        double[] sorted = Arrays.stream(readings, from, from + count).sorted().toArray();
        return sorted[count / 2];
    }
}
