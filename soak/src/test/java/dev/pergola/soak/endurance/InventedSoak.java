package dev.pergola.soak.endurance;

import dev.pergola.soak.journey.Journey;
import dev.pergola.soak.journey.Tier;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import org.HdrHistogram.Histogram;

/** The record of a healthy soak that never ran: noisy, slow at first, and with a cache that fills. */
public final class InventedSoak {
    enum Reading {
        HEAP_MIB,
        CACHE_MIB,
        CHANGES_MIB,
        CACHE_LIMIT_MIB,
        NATIVE_MIB,
        WORKING_SET_MIB,
        OPEN_FILES,
        LEASES,
        DISK_FILES,
        DISK_MIB,
        ELEMENTS,
        READ_MS,
        CPU_SECONDS,
        WRITER_MS,
        BEHIND_SECONDS
    }

    private final SoakPlan plan;
    private final Reading changed;
    private final BiFunction<Double, Double, Double> addition;
    private final Random random = new Random(1);

    /** The addition to one reading is a function of the share of the life, and of the run, that has passed. */
    InventedSoak(SoakPlan plan, Reading changed, BiFunction<Double, Double, Double> addition) {
        this.plan = plan;
        this.changed = changed;
        this.addition = addition;
    }

    public static void write(Journey journey, Tier tier, Duration duration, Path folder) throws IOException {
        SoakPlan plan = SoakPlan.of(journey, tier, Schedule.of(duration));
        SoakRecord soak = new InventedSoak(plan, Reading.LEASES, (life, run) -> 0.0).make();
        SoakRecord.begin(folder, plan);
        soak.samples().forEach(sample -> SoakRecord.append(folder, sample));
        soak.events().forEach(event -> SoakRecord.append(folder, event));
        soak.recoveries().forEach(found -> SoakRecord.append(folder, found));
    }

    SoakRecord make() {
        Schedule schedule = plan.schedule();
        SoakRecord soak = new SoakRecord(plan, new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (int life = 0; life < schedule.lives(); life++) {
            long start = schedule.startMs(life);
            long end = start + schedule.lengthMs(life);
            for (long ms = start + schedule.sampleMs(); ms <= end; ms += schedule.sampleMs()) {
                soak.samples().add(sample(life, ms));
            }
            for (long ms = start; ms < end; ms += schedule.checkpointMs()) {
                soak.events().add(new Event(life, ms / 1e3, Event.Kind.CHECKPOINT, 20, ""));
            }
            soak.events().add(new Event(life, end / 1e3, Event.Kind.KILL, 0, ""));
            soak.recoveries().add(new Recovery(life, 9, List.of(), end, end + 1, 5, 5, List.of(), 9, List.of()));
        }
        return soak;
    }

    private Sample sample(int life, long ms) {
        Schedule schedule = plan.schedule();
        double age = (ms - schedule.startMs(life)) / (double) schedule.lifeMs();
        double added = addition.apply(age, ms / (double) schedule.durationMs());
        BiFunction<Reading, Double, Double> read = (reading, usual) -> usual + (reading == changed ? added : 0);
        double cold = Math.exp(-8 * age);
        long cache = mib(read.apply(Reading.CACHE_MIB, noisy(30) + 270 - 150 * cold));
        long changes = mib(read.apply(Reading.CHANGES_MIB, noisy(20)));
        Map<String, Latencies> latencies = new HashMap<>();
        plan.queries()
                .forEach(each -> latencies.put(each.query(), times(read.apply(Reading.READ_MS, noisy(1 + cold)))));
        latencies.put(Sample.WRITER, times(read.apply(Reading.WRITER_MS, noisy(2))));
        Holdings holdings = new Holdings(
                cache + changes + mib(read.apply(Reading.HEAP_MIB, noisy(20) + 40 - 30 * cold)),
                cache,
                changes,
                mib(read.apply(Reading.CACHE_LIMIT_MIB, 1000.0)),
                0,
                mib(read.apply(Reading.NATIVE_MIB, noisy(100) + 200 - 150 * cold)),
                mib(read.apply(Reading.WORKING_SET_MIB, 4000.0)),
                read.apply(Reading.OPEN_FILES, 60.0 + random.nextInt(3)).longValue(),
                read.apply(Reading.LEASES, 0.0).longValue(),
                read.apply(Reading.DISK_FILES, noisy(400)).longValue(),
                mib(read.apply(Reading.DISK_MIB, noisy(800))),
                read.apply(Reading.ELEMENTS, 1e6).longValue());
        double cpu = read.apply(Reading.CPU_SECONDS, noisy(1));
        return new Sample(life, ms / 1e3, latencies, 100, cpu, read.apply(Reading.BEHIND_SECONDS, 0.0), holdings);
    }

    private double noisy(double value) {
        return value * (1 + 0.03 * random.nextGaussian());
    }

    private static long mib(double amount) {
        return (long) (amount * (1 << 20));
    }

    private static Latencies times(double ms) {
        Histogram nanos = new Histogram(Latencies.DIGITS);
        nanos.recordValueWithCount((long) (ms * 1e6), 1000);
        return new Latencies(nanos);
    }
}
