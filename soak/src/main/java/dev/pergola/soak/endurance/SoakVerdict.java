package dev.pergola.soak.endurance;

import static dev.pergola.soak.endurance.Finding.Concern.CAPACITY;
import static dev.pergola.soak.endurance.Finding.Concern.CORRECTNESS;
import static dev.pergola.soak.endurance.Finding.Concern.SPEED;

import dev.pergola.soak.endurance.Finding.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges a soak by its raw files alone. */
public final class SoakVerdict {
    private static final long MOST_WORKING_SET_BYTES = 12L << 30;
    private static final double CAUGHT_UP_SECONDS = 1;
    private static final long COLD_START_MS = 60_000;
    private static final int FAULTS_SHOWN = 3;

    private final SoakRecord soak;
    private final Schedule schedule;

    private SoakVerdict(SoakRecord soak) {
        this.soak = soak;
        this.schedule = soak.plan().schedule();
    }

    public static List<Finding> of(SoakRecord soak) {
        SoakVerdict verdict = new SoakVerdict(soak);
        List<Finding> findings = new ArrayList<>(verdict.correctness());
        soak.plan().queries().forEach(limits -> findings.add(verdict.latency(limits)));
        findings.addAll(List.of(verdict.writer(), verdict.workingSet(), verdict.cache()));
        Trend.of(soak).forEach(trend -> findings.add(trend.judge(soak)));
        return findings;
    }

    private List<Finding> correctness() {
        List<Event> checkpoints = soak.events(Event.Kind.CHECKPOINT);
        double longest = checkpoints.stream().mapToDouble(Event::tookMs).max().orElse(0);
        long assertions = sum(soak.samples(), Sample::snapshotChecks);
        long stored =
                soak.recoveries().stream().mapToLong(Recovery::stored).max().orElse(0);
        return List.of(
                none(
                        "the run is whole",
                        IntStream.range(0, schedule.lives())
                                .filter(life -> !isWhole(life))
                                .mapToObj(life -> "life " + life + " lacks samples, checkpoints or its kill")
                                .toList(),
                        String.format(
                                Locale.ROOT,
                                "%,d s, %d kills, %d checkpoints of up to %,.0f ms",
                                schedule.durationMs() / 1000,
                                soak.recoveries().size(),
                                checkpoints.size(),
                                longest)),
                none("no call failed", details(Event.Kind.FAILURE), count(sum(soak.samples(), Sample::reads), "reads")),
                none(
                        "no wrong read",
                        Stream.concat(
                                        details(Event.Kind.WRONG_READ).stream(),
                                        afterKills(Recovery::wrongReads).stream())
                                .toList(),
                        count(assertions, "snapshot checks, and ")
                                + count(sum(soak.recoveries(), Recovery::testimonies), "answers judged")),
                none("no lost commit", afterKills(Recovery::losses), count(stored, "changes")),
                none("the checker is clean", afterKills(Recovery::damage), "after each kill"),
                none(
                        "the oracle agrees",
                        afterKills(Recovery::mismatches),
                        count(sum(soak.recoveries(), Recovery::inputs), "answers")));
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
                && soak.recoveries().stream().anyMatch(found -> found.life() == life && found.inputs() > 0);
    }

    /** One that has to wait delays the next, so half of them will do; and a cold start may take all of a short life. */
    private static long fewest(long lengthMs, long periodMs) {
        return Math.max(1, (lengthMs - COLD_START_MS) / periodMs / 2);
    }

    private Finding latency(SoakPlan.Limits limits) {
        Latencies times = soak.latencies(limits.query());
        boolean within =
                times.count() > 0 && times.millisAt(95) <= limits.p95Ms() && times.millisAt(99) <= limits.p99Ms();
        String allowed = String.format(Locale.ROOT, "; limits %.0f / %.0f ms", limits.p95Ms(), limits.p99Ms());
        return Finding.of(SPEED, limits.query() + " is within its limits", within, describe(times) + allowed);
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
                : Finding.of(CAPACITY, name, most <= MOST_WORKING_SET_BYTES, count(most >> 20, "MiB at most"));
    }

    /** The heap's drift leaves the cache out, which is sound only if that is bounded. */
    private Finding cache() {
        long most = most(held -> held.cacheBytes() + held.changeBytes());
        long limit = most(Holdings::cacheLimitBytes);
        return Finding.of(
                CAPACITY,
                "the cache is within its limit",
                soak.samples().stream()
                        .map(Sample::holdings)
                        .allMatch(held -> held.cacheBytes() + held.changeBytes() <= held.cacheLimitBytes()),
                count(most >> 20, "MiB of ") + count(limit >> 20, "MiB"));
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

    private static Finding none(String name, List<String> faults, String evidence) {
        String shown = String.join("; ", faults.subList(0, Math.min(faults.size(), FAULTS_SHOWN)));
        return Finding.of(CORRECTNESS, name, faults.isEmpty(), faults.isEmpty() ? evidence : shown);
    }

    private static String describe(Latencies times) {
        return String.format(
                Locale.ROOT,
                "%,d with p50 %.3f, p95 %.3f, p99 %.3f, max %,.0f ms",
                times.count(),
                times.millisAt(50),
                times.millisAt(95),
                times.millisAt(99),
                times.millisAt(100));
    }

    private static String count(long number, String what) {
        return String.format(Locale.ROOT, "%,d %s", number, what);
    }

    private static <T> long sum(List<T> entries, ToLongFunction<T> amount) {
        return entries.stream().mapToLong(amount).sum();
    }
}
