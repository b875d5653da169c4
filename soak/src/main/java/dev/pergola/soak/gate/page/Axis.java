package dev.pergola.soak.gate.page;

import dev.pergola.soak.figure.Amounts;
import dev.pergola.soak.gate.raw.RunPlan;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.function.LongFunction;
import java.util.stream.LongStream;

/** A scale with round ticks, from the first of them to its end. */
record Axis(List<Long> ticks, double end, boolean logarithmic, LongFunction<String> label) {
    private static final int MOST_STEPS = 6;
    private static final long SECOND = 1000;
    private static final long MINUTE = 60 * SECOND;
    private static final long HOUR = 60 * MINUTE;

    static Axis ofMillis(long most) {
        long step = LongStream.of(1, SECOND, MINUTE, HOUR)
                .flatMap(unit -> LongStream.of(1, 2, 5, 10, 30).map(count -> count * unit))
                .filter(size -> most / size <= MOST_STEPS)
                .findFirst()
                .orElse(most / MOST_STEPS);
        long unit = step >= HOUR ? HOUR : step >= MINUTE ? MINUTE : step >= SECOND ? SECOND : 1;
        String name = unit == HOUR ? " h" : unit == MINUTE ? " min" : unit == SECOND ? " s" : " ms";
        return new Axis(multiples(step, most / step), Math.max(1, most), false, at -> at == 0 ? "0" : at / unit + name);
    }

    static Axis ofBytes(LongSummaryStatistics bytes) {
        long most = bytes.getMax();
        long step = 1 << 20;
        while (most / step >= MOST_STEPS) {
            step *= 2;
        }
        long steps = most / step + 1;
        return new Axis(multiples(step, steps), (double) step * steps, false, at -> at == 0 ? "0" : Amounts.bytes(at));
    }

    /** Of the calls in all the rounds, with a tick at the end of each. */
    static Axis ofCalls(long calls) {
        return new Axis(multiples(calls / RunPlan.ROUNDS, RunPlan.ROUNDS), Math.max(1, calls), false, Amounts::count);
    }

    /** Whole powers of ten. */
    static Axis ofNanos(LongSummaryStatistics nanos) {
        long first = (long) Math.log10((double) Math.max(1, nanos.getMin()));
        long last = Math.max(first, (long) Math.log10((double) Math.max(1, nanos.getMax()))) + 1;
        List<Long> ticks = LongStream.rangeClosed(first, last)
                .mapToObj(power -> Math.round(Math.pow(10, (double) power)))
                .toList();
        return new Axis(ticks, (double) ticks.get(ticks.size() - 1), true, Amounts::time);
    }

    /** From 0 at the first tick to 1 at the end. */
    double share(long value) {
        double start = (double) ticks.get(0);
        return logarithmic
                ? StrictMath.log(Math.max(1, value / start)) / StrictMath.log(end / start)
                : (value - start) / (end - start);
    }

    private static List<Long> multiples(long step, long steps) {
        return LongStream.rangeClosed(0, steps).mapToObj(i -> i * step).toList();
    }
}
