package dev.pergola.soak.endurance;

import dev.pergola.soak.endurance.Drift.Tolerance;
import dev.pergola.soak.endurance.Finding.Concern;
import dev.pergola.soak.endurance.Finding.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/**
 * A reading that must not drift upwards.
 *
 * @param reading not finite for a sample that has none
 */
record Trend(Concern concern, String name, String unit, Tolerance tolerance, ToDoubleFunction<Sample> reading) {
    /** In a shorter life the JVM is still compiling. */
    private static final Duration SHORTEST_LIFE = Duration.ofMinutes(4);

    private static final int FEWEST_LIVES_TO_COMPARE = 3;
    private static final double MIB = 1 << 20;

    static List<Trend> of(SoakRecord soak) {
        List<Trend> trends = new ArrayList<>(ofHoldings(soak));
        trends.add(new Trend(
                Concern.SPEED,
                "CPU time of a read",
                "ms",
                new Tolerance(0, 0.15),
                s -> 1000 * s.cpuSeconds() / s.reads()));
        for (SoakPlan.Limits limits : soak.plan().queries()) {
            trends.add(ofLatency(limits.query(), 50, new Tolerance(0.005, 0.2)));
            // With more readers than cores, a slow call is one that waited for its turn on a core.
            trends.add(ofLatency(limits.query(), 95, new Tolerance(limits.p95Ms() / 20, 0.3)));
        }
        trends.add(ofLatency(Sample.WRITER, 50, new Tolerance(5, 0.3)));
        return trends;
    }

    /** Within each life of full length, since a restart hides a leak; and over all of them, for what is on disk. */
    Finding judge(SoakRecord soak) {
        Schedule schedule = soak.plan().schedule();
        List<double[]> lives = IntStream.range(0, schedule.lives())
                .filter(life -> schedule.lengthMs(life) == schedule.lifeMs())
                .mapToObj(life -> soak.samplesOf(life).stream()
                        .mapToDouble(reading)
                        .filter(Double::isFinite)
                        .toArray())
                .toList();
        String title = "no drift in " + name;
        if (schedule.lifeMs() < SHORTEST_LIFE.toMillis()
                || lives.stream().anyMatch(readings -> readings.length < Drift.FEWEST_READINGS)) {
            String needs = "needs lives of " + SHORTEST_LIFE.toMinutes() + " minutes, with " + Drift.FEWEST_READINGS
                    + " readings each";
            return new Finding(concern, title, Outcome.NOT_RUN, needs);
        }
        List<double[]> stretches = new ArrayList<>(lives);
        if (lives.size() >= FEWEST_LIVES_TO_COMPARE) {
            stretches.add(0, lives.stream().flatMapToDouble(DoubleStream::of).toArray());
        }
        List<Drift> drifts = stretches.stream()
                .map(readings -> Drift.of(readings, tolerance))
                .toList();
        Drift shown = drifts.stream().filter(Drift::rising).findFirst().orElse(drifts.get(0));
        String detail = String.format(Locale.ROOT, "%.4g to %.4g %s", shown.from(), shown.to(), unit);
        return Finding.of(concern, title, !shown.rising(), detail.strip());
    }

    /** The levels of an LSM tree keep overwritten keys for hours, so what is on disk has the widest tolerance. It is
     * scaled to the first number of elements, since a journey may grow. */
    private static List<Trend> ofHoldings(SoakRecord soak) {
        double elements = soak.samples().stream()
                .mapToDouble(sample -> sample.holdings().elements())
                .findFirst()
                .orElse(0);
        return List.of(
                holding(
                        "heap outside the cache",
                        "MiB",
                        new Tolerance(4, 0.02),
                        held -> (held.heapBytes() - held.cacheBytes() - held.changeBytes()) / MIB),
                holding("query memory", "MiB", new Tolerance(0.001, 0), held -> held.queryMemoryBytes() / MIB),
                holding(
                        "native memory",
                        "MiB",
                        new Tolerance(16, 0.05),
                        held -> held.workingSetBytes() == 0 ? Double.NaN : held.nativeBytes() / MIB),
                holding("open files", "", new Tolerance(3, 0), Holdings::openFiles),
                holding("leases", "", new Tolerance(1, 0), Holdings::leases),
                holding(
                        "files on disk",
                        "",
                        new Tolerance(50, 0.2),
                        held -> held.diskFiles() * elements / held.elements()),
                holding(
                        "bytes on disk",
                        "MiB",
                        new Tolerance(100, 0.2),
                        held -> held.diskBytes() / MIB * elements / held.elements()));
    }

    private static Trend holding(String name, String unit, Tolerance tolerance, ToDoubleFunction<Holdings> reading) {
        return new Trend(Concern.CAPACITY, name, unit, tolerance, sample -> reading.applyAsDouble(sample.holdings()));
    }

    private static Trend ofLatency(String series, int percentile, Tolerance tolerance) {
        return new Trend(
                Concern.SPEED,
                series + " p" + percentile,
                "ms",
                tolerance,
                sample -> sample.of(series).count() == 0
                        ? Double.NaN
                        : sample.of(series).millisAt(percentile));
    }
}
