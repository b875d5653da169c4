package dev.pergola.soak.endurance;

import dev.pergola.soak.endurance.Drift.Tolerance;
import dev.pergola.soak.endurance.Finding.Concern;
import dev.pergola.soak.endurance.Finding.Outcome;
import dev.pergola.soak.figure.Percentiles;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A reading that must not drift upwards.
 *
 * @param reading not finite for a sample that has none
 * @param doubt why a level curve would prove nothing in this run, if it would not
 */
record Trend(
        Concern concern,
        String name,
        String unit,
        Tolerance tolerance,
        ToDoubleFunction<Sample> reading,
        @Nullable String doubt) {
    /** In a shorter life the JVM is still compiling. */
    private static final Duration SHORTEST_LIFE = Duration.ofMinutes(4);

    private static final int FEWEST_LIVES_TO_COMPARE = 3;
    private static final double MIB = 1 << 20;

    /** The share of its limit from which a cache may be evicting. */
    private static final double FULL = 0.875;

    static List<Trend> of(SoakRecord soak) {
        List<Trend> trends = new ArrayList<>(
                ofHoldings(soak.samples().stream().map(Sample::holdings).toList()));
        trends.add(new Trend(
                Concern.SPEED,
                "CPU time of a read",
                "ms",
                new Tolerance(0, 0.15),
                s -> 1000 * s.cpuSeconds() / s.reads(),
                null));
        for (SoakPlan.Limits limits : soak.plan().queries()) {
            trends.add(ofLatency(limits.query(), "p50", Percentiles::p50, new Tolerance(0.005, 0.2)));
            // With more readers than cores, a slow call is one that waited for its turn on a core.
            trends.add(ofLatency(limits.query(), "p95", Percentiles::p95, new Tolerance(limits.p95Ms() / 20, 0.3)));
        }
        trends.add(ofLatency(Sample.WRITER, "p50", Percentiles::p50, new Tolerance(5, 0.3)));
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
        return doubt == null || shown.rising()
                ? Finding.of(concern, title, !shown.rising(), detail.strip())
                : new Finding(concern, title, Outcome.NOT_RUN, doubt);
    }

    /**
     * The three parts of the heap are judged apart, so that none can hide another's rise. What grows with the graph is
     * scaled to the first number of elements. The levels of an LSM tree keep overwritten keys for hours, so what is on disk
     * has the widest tolerance.
     */
    private static List<Trend> ofHoldings(List<Holdings> all) {
        double elements = all.isEmpty() ? 0 : all.get(0).elements();
        boolean filled =
                all.stream().anyMatch(held -> held.cacheBytes() + held.changeBytes() > FULL * held.cacheLimitBytes());
        boolean resident = all.stream().allMatch(held -> held.workingSetBytes() > 0);
        return List.of(
                holding("heap outside the cache", "MiB", new Tolerance(4, 0.02), held -> held.otherHeapBytes() / MIB),
                holding(
                                "cached pages",
                                "MiB",
                                new Tolerance(8, 0.03),
                                held -> held.cacheBytes() / MIB * elements / held.elements())
                        .doubtedIf(filled, "the cache was full, which hides a leak in it; give a larger --heap"),
                holding("unfolded changes", "MiB", new Tolerance(16, 0.1), held -> held.changeBytes() / MIB),
                holding("query memory", "MiB", new Tolerance(0.001, 0), held -> held.queryMemoryBytes() / MIB),
                holding("native memory", "MiB", new Tolerance(16, 0.05), held -> held.nativeBytes() / MIB)
                        .doubtedIf(!resident, "it is read only on Linux"),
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

    private Trend doubtedIf(boolean condition, String reason) {
        return condition ? new Trend(concern, name, unit, tolerance, reading, reason) : this;
    }

    private static Trend holding(String name, String unit, Tolerance tolerance, ToDoubleFunction<Holdings> reading) {
        return new Trend(
                Concern.CAPACITY, name, unit, tolerance, sample -> reading.applyAsDouble(sample.holdings()), null);
    }

    private static Trend ofLatency(String series, String name, ToLongFunction<Percentiles> nanos, Tolerance tolerance) {
        ToDoubleFunction<Sample> millis = sample -> sample.of(series).count() == 0
                ? Double.NaN
                : nanos.applyAsLong(sample.of(series).percentiles()) / 1e6;
        return new Trend(Concern.SPEED, series + " " + name, "ms", tolerance, millis, null);
    }
}
