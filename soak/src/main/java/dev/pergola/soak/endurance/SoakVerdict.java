package dev.pergola.soak.endurance;

import static dev.pergola.soak.endurance.Finding.Concern.CAPACITY;
import static dev.pergola.soak.endurance.Finding.Concern.CORRECTNESS;
import static dev.pergola.soak.endurance.Finding.Concern.SPEED;
import static dev.pergola.soak.figure.Amounts.bytes;
import static dev.pergola.soak.figure.Amounts.count;
import static dev.pergola.soak.figure.Amounts.time;

import dev.pergola.soak.endurance.Finding.Outcome;
import dev.pergola.soak.figure.Percentiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges a soak by its raw files alone. */
public final class SoakVerdict {
    public static final long MOST_WORKING_SET_BYTES = 12L << 30;

    private static final double CAUGHT_UP_SECONDS = 1;
    private static final long COLD_START_MS = 60_000;
    private static final long LONGEST_DELAY_MS = 10_000;
    private static final int FAULTS_SHOWN = 3;

    private final SoakRecord soak;
    private final Schedule schedule;

    private SoakVerdict(SoakRecord soak) {
        this.soak = soak;
        this.schedule = soak.plan().schedule();
    }

    /** A query may take {@code allowance} times its limits for an idle database. */
    public static List<Finding> of(SoakRecord soak, int allowance) {
        SoakVerdict verdict = new SoakVerdict(soak);
        List<Finding> findings = new ArrayList<>(verdict.correctness());
        soak.plan().queries().forEach(limits -> findings.add(verdict.latency(limits, allowance)));
        findings.addAll(List.of(verdict.writer(), verdict.workingSet(), verdict.cache()));
        Trend.of(soak).forEach(trend -> findings.add(trend.judge(soak)));
        return findings;
    }

    private List<Finding> correctness() {
        List<Event> checkpoints = soak.events(Event.Kind.CHECKPOINT);
        double longest = checkpoints.stream().mapToDouble(Event::tookMs).max().orElse(0);
        long stored =
                soak.recoveries().stream().mapToLong(Recovery::stored).max().orElse(0);
        List<String> gaps = IntStream.range(0, schedule.lives())
                .filter(life -> !isWhole(life))
                .mapToObj(life -> "life " + life + " lacks samples, checkpoints, judged answers or its kill")
                .toList();
        String events = String.format(
                Locale.ROOT,
                "s, %d kills, %d checkpoints of up to %,.0f ms",
                soak.recoveries().size(),
                checkpoints.size(),
                longest);
        List<String> wrongReads = Stream.concat(
                        details(Event.Kind.WRONG_READ).stream(), afterKills(Recovery::wrongReads).stream())
                .toList();
        // What fails in the background, such as a fold, is only logged.
        List<String> failures = Stream.concat(
                        details(Event.Kind.FAILURE).stream(),
                        details(Event.Kind.KILL).stream()
                                .flatMap(String::lines)
                                .filter(line -> line.contains(" WARN ") || line.contains(" ERROR ")))
                .toList();
        String checks =
                "answers judged, and " + count(sum(soak.samples(), Sample::snapshotChecks)) + " snapshot checks";
        return List.of(
                none("the run is whole", gaps, schedule.durationMs() / 1000, events),
                none("no call failed", failures, sum(soak.samples(), Sample::reads), "reads"),
                none("no wrong read", wrongReads, sum(soak.recoveries(), Recovery::testimonies), checks),
                none("no lost commit", afterKills(Recovery::losses), stored, "changes"),
                none(
                        "the checker is clean",
                        afterKills(Recovery::damage),
                        soak.recoveries().size(),
                        "checks"),
                none(
                        "the oracle agrees",
                        afterKills(Recovery::mismatches),
                        sum(soak.recoveries(), Recovery::inputs),
                        "answers"));
    }

    private boolean isWhole(int life) {
        List<Sample> samples = soak.samplesOf(life);
        long length = schedule.lengthMs(life);
        long checkpoints = soak.events(Event.Kind.CHECKPOINT).stream()
                .filter(event -> event.life() == life)
                .count();
        return samples.size() >= fewest(length, schedule.sampleMs())
                && samples.stream().anyMatch(sample -> 1000 * sample.second() + 1 >= schedule.startMs(life) + length)
                && sum(samples, Sample::snapshotChecks) > 0
                && checkpoints >= fewest(length, schedule.checkpointMs())
                && soak.events(Event.Kind.KILL).stream().anyMatch(event -> event.life() == life)
                && soak.recoveries().stream()
                        .anyMatch(found -> found.life() == life && found.inputs() > 0 && found.testimonies() > 0);
    }

    /** One that has to wait delays the next, by up to a period or ten seconds; and a cold start may take all of a short life. */
    private static long fewest(long lengthMs, long periodMs) {
        return Math.max(1, (lengthMs - COLD_START_MS) / (periodMs + Math.min(periodMs, LONGEST_DELAY_MS)));
    }

    private Finding latency(SoakPlan.Limits limits, int allowance) {
        Latencies times = soak.latencies(limits.query());
        double p95 = allowance * limits.p95Ms();
        double p99 = allowance * limits.p99Ms();
        return Finding.of(
                SPEED,
                limits.query() + " is within its limits",
                times.count() > 0 && times.percentiles().isWithin(p95, p99),
                describe(times) + String.format(Locale.ROOT, "; limits %.0f / %.0f ms", p95, p99));
    }

    /** It may fall behind during a batch or a cold start, but has to catch up late in each life of full length. */
    private Finding writer() {
        boolean keepsUp = IntStream.range(0, schedule.lives())
                .filter(life -> schedule.lengthMs(life) == schedule.lifeMs())
                .mapToObj(soak::samplesOf)
                .allMatch(samples -> samples.stream()
                        .skip(samples.size() * 7L / 8)
                        .anyMatch(sample -> sample.behindSeconds() < CAUGHT_UP_SECONDS));
        Latencies times = soak.latencies(Sample.WRITER);
        String name = "the writer keeps its rate";
        return keepsUp && times.count() == 0
                ? new Finding(SPEED, name, Outcome.NOT_RUN, "no change was due")
                : Finding.of(SPEED, name, keepsUp, describe(times) + " from when each was due");
    }

    private Finding workingSet() {
        long most = most(Holdings::workingSetBytes);
        String name = "the working set is under 12 GiB";
        return most == 0
                ? new Finding(CAPACITY, name, Outcome.NOT_RUN, "it is read only on Linux")
                : Finding.of(CAPACITY, name, most <= MOST_WORKING_SET_BYTES, bytes(most) + " at most");
    }

    private Finding cache() {
        long most = most(held -> held.cacheBytes() + held.changeBytes());
        long limit = most(Holdings::cacheLimitBytes);
        return Finding.of(
                CAPACITY,
                "the cache is within its limit",
                soak.samples().stream()
                        .map(Sample::holdings)
                        .allMatch(held -> held.cacheBytes() + held.changeBytes() <= held.cacheLimitBytes()),
                bytes(most) + " of " + bytes(limit));
    }

    private long most(ToLongFunction<Holdings> level) {
        return soak.samples().stream()
                .map(Sample::holdings)
                .mapToLong(level)
                .max()
                .orElse(0);
    }

    private List<String> details(Event.Kind kind) {
        return soak.events(kind).stream().map(Event::detail).toList();
    }

    private List<String> afterKills(Function<Recovery, List<String>> faults) {
        return soak.recoveries().stream()
                .flatMap(found -> faults.apply(found).stream().map(fault -> "life " + found.life() + ": " + fault))
                .toList();
    }

    /** No fault among so many of something. Among none, that proves nothing. */
    private static Finding none(String name, List<String> faults, long among, String what) {
        if (!faults.isEmpty()) {
            return Finding.of(
                    CORRECTNESS,
                    name,
                    false,
                    String.join("; ", faults.subList(0, Math.min(faults.size(), FAULTS_SHOWN))));
        }
        return new Finding(CORRECTNESS, name, among == 0 ? Outcome.NOT_RUN : Outcome.PASS, count(among) + " " + what);
    }

    private static String describe(Latencies times) {
        Percentiles nanos = times.percentiles();
        return count(times.count()) + " with P50 " + time(nanos.p50()) + ", " + nanos.describe() + ", max "
                + time(nanos.max());
    }

    private static <T> long sum(List<T> entries, ToLongFunction<T> amount) {
        return entries.stream().mapToLong(amount).sum();
    }
}
