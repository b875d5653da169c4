package dev.pergola.soak.gate.verdict;

import dev.pergola.soak.endurance.Latencies;
import dev.pergola.soak.endurance.SoakRecord;
import dev.pergola.soak.figure.Percentiles;
import dev.pergola.soak.gate.raw.Growth;
import dev.pergola.soak.gate.raw.JourneyEvidence;
import dev.pergola.soak.gate.raw.Round;
import dev.pergola.soak.journey.Judgement;
import dev.pergola.soak.journey.Query;
import java.util.List;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * All that was measured of one query. What was not measured is null.
 *
 * @param worstNanos each percentile from the round in which it was worst
 * @param accessPaths those of its plans
 * @param fallbackReason why it fell back on a scan, if it did
 */
public record QueryFigures(
        String id,
        String text,
        Query.Limits limits,
        @Nullable Judgement oracle,
        @Nullable Judgement neo4j,
        @Nullable Percentiles worstNanos,
        @Nullable Percentiles underSoakNanos,
        List<String> accessPaths,
        @Nullable String fallbackReason,
        @Nullable Growth examined,
        Targets targets,
        List<RoundFigures> rounds) {
    private static final Pattern ACCESS = Pattern.compile("\\b(native|relation|fulltext)_\\w+");
    private static final double TARGET_SHARE = 0.1;

    /** Whether it meets Pergola's own targets, which are stricter than the gate's and decide nothing. */
    public record Targets(
            @Nullable Boolean tenthOfLimits,
            @Nullable Boolean withinMemory,
            @Nullable Boolean sameExamined,
            @Nullable Boolean withinLimitsUnderSoak) {}

    static QueryFigures of(Query query, JourneyEvidence evidence) {
        List<Round> rounds = evidence.roundsOf(query.id());
        List<RoundFigures> figures = rounds.stream().map(RoundFigures::of).toList();
        Percentiles worst = figures.stream()
                .map(RoundFigures::latencyNanos)
                .reduce(Percentiles::worst)
                .orElse(null);
        Percentiles underSoak = underSoak(query, evidence.soak());
        Growth examined = evidence.growth().stream()
                .filter(growth ->
                        growth.query().equals(query.id()) && !growth.smaller().isEmpty())
                .findFirst()
                .orElse(null);
        List<String> paths = rounds.stream()
                .flatMap(round -> round.plans().stream())
                .flatMap(plan -> ACCESS.matcher(plan).results().map(MatchResult::group))
                .distinct()
                .sorted()
                .toList();
        Query.Limits limits = query.limits();
        Targets targets = new Targets(
                (worst == null || query.isRefused())
                        ? null
                        : worst.isWithin(TARGET_SHARE * limits.p95Millis(), TARGET_SHARE * limits.p99Millis()),
                (worst == null || query.isRefused())
                        ? null
                        : figures.stream().allMatch(round -> round.queryMemoryBytes() <= limits.memoryBytes()),
                examined == null ? null : examined.smaller().equals(examined.larger()),
                underSoak == null ? null : underSoak.isWithin(limits.p95Millis(), limits.p99Millis()));
        return new QueryFigures(
                query.id(),
                query.text(),
                limits,
                find(evidence.oracle(), query),
                find(evidence.neo4j(), query),
                worst,
                underSoak,
                paths,
                paths.contains(Query.FALLBACK) ? fallbackReason(rounds) : null,
                examined,
                targets,
                figures);
    }

    public long mostQueryMemory() {
        return rounds.stream().mapToLong(RoundFigures::queryMemoryBytes).max().orElse(0);
    }

    public static long sum(List<Long> counts) {
        return counts.stream().mapToLong(count -> count).sum();
    }

    private static @Nullable Percentiles underSoak(Query query, @Nullable SoakRecord soak) {
        Latencies times = soak == null || query.isRefused() ? null : soak.latencies(query.id());
        return times == null || times.count() == 0 ? null : times.percentiles();
    }

    private static String fallbackReason(List<Round> rounds) {
        return rounds.stream()
                .map(Round::firstError)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("An edge table has no index on the end that is followed.");
    }

    private static @Nullable Judgement find(List<Judgement> judgements, Query query) {
        return judgements.stream()
                .filter(judgement -> judgement.query().equals(query.id()))
                .findFirst()
                .orElse(null);
    }
}
