package dev.pergola.soak.gate.verdict;

import static dev.pergola.soak.figure.Amounts.count;

import dev.pergola.soak.figure.Amounts;
import dev.pergola.soak.figure.Percentiles;
import dev.pergola.soak.gate.raw.Growth;
import dev.pergola.soak.gate.raw.Part;
import dev.pergola.soak.gate.raw.Reading;
import dev.pergola.soak.gate.raw.Round;
import dev.pergola.soak.gate.raw.RunPlan;
import dev.pergola.soak.journey.Judgement;
import dev.pergola.soak.journey.Query;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** What both gates require of one query. */
record QueryChecks(Scope scope, Query query, QueryFigures figures, List<Round> rounds) {
    /** In ten times the data, a scan examines ten times as much, and a tree or a graph of vectors a little more. */
    private static final int MOST_GROWTH = 2;

    private static final double MOST_SHARE_COLLECTING = 0.2;

    List<Check> all() {
        List<Check> checks = new ArrayList<>(List.of(oracle()));
        if (query.cypher() != null) {
            checks.add(neo4j());
        }
        checks.add(wholeRounds());
        Percentiles worst = figures.worstNanos();
        if (worst != null) {
            checks.addAll(List.of(steadyAnswers(), accessPath()));
            // A refused call has no counters. Had it run out of memory, it would have been refused for another limit.
            if (!query.isRefused()) {
                checks.addAll(List.of(memory(), allocation(), collections(), latency(worst)));
            }
        }
        if (!query.isRefused()) {
            checks.add(growth());
        }
        return checks;
    }

    private Check oracle() {
        Check.Claim claim = Check.correctness(query.id(), "Pergola agrees with the oracle");
        Judgement judged = figures.oracle();
        if (judged == null) {
            return claim.absent(Part.ORACLE, scope.plan().has(Part.ORACLE));
        }
        return !agrees(judged) || judged.inputs() < scope.plan().judged()
                ? claim.holds(false, describe(judged))
                : claim.needs(Scope.fewer(scope.plan().judged(), Scope.JUDGED, "judged samples"), describe(judged));
    }

    private Check neo4j() {
        Check.Claim claim = Check.correctness(query.id(), "Neo4j agrees with the oracle");
        Judgement judged = figures.neo4j();
        if (judged == null) {
            return scope.plan().has(Part.NEO4J) ? claim.notRun("Neo4j did not run") : claim.absent(Part.NEO4J, false);
        }
        return claim.holds(agrees(judged), describe(judged));
    }

    /** Agreeing that there are no rows proves little. */
    private boolean agrees(Judgement judged) {
        return judged.mismatches() == 0 && (query.isRefused() || judged.answered() > 0);
    }

    private static String describe(Judgement judged) {
        return count(judged.inputs()) + " inputs, " + count(judged.rows()) + " rows, " + count(judged.mismatches())
                + " mismatches, digest " + judged.digest()
                + (judged.examples().isEmpty()
                        ? ""
                        : "; first " + judged.examples().get(0));
    }

    private Check wholeRounds() {
        Check.Claim claim = Check.capacity(query.id(), "three whole rounds");
        RunPlan plan = scope.plan();
        if (!plan.has(Part.TIMING)) {
            return claim.absent(Part.TIMING, false);
        }
        List<String> faults = new ArrayList<>();
        for (int number = 1; number <= RunPlan.ROUNDS; number++) {
            int wanted = number;
            Round round = rounds.stream()
                    .filter(found -> found.number() == wanted)
                    .findFirst()
                    .orElse(null);
            if (round == null) {
                faults.add("round " + number + " is missing");
            } else if (round.size() < plan.samples()) {
                faults.add("round " + number + " has too few samples: " + count(round.size()) + " of "
                        + count(plan.samples()));
            } else if (round.warmUps() < plan.tier().warmUps()) {
                faults.add("round " + number + " has too few warm-ups: " + count(round.warmUps()));
            }
        }
        return claim.holds(
                faults.isEmpty(),
                faults.isEmpty() ? count(plan.samples()) + " samples each" : String.join("; ", faults));
    }

    private Check steadyAnswers() {
        if (query.isRefused()) {
            String code = ErrorCode.BUDGET_EXCEEDED.text();
            return Check.correctness(query.id(), "every timed call is refused")
                    .holds(
                            rounds.stream().allMatch(round -> round.errors().equals(Map.of(code, (long) round.size()))),
                            "errors by round: "
                                    + rounds.stream().map(Round::errors).toList());
        }
        Check.Claim claim = Check.correctness(query.id(), "every timed call answers, the same in each round");
        for (Round round : rounds) {
            long[] first = rounds.get(0).of(Reading.RETURNED);
            long[] these = round.of(Reading.RETURNED);
            int differs = Arrays.mismatch(first, these);
            if (!round.errors().isEmpty()) {
                return claim.holds(false, round.errors() + " in round " + round.number() + ": " + round.firstError());
            } else if (differs >= 0 && differs < Math.min(first.length, these.length)) {
                return claim.holds(
                        false,
                        "input " + differs + " gave " + first[differs] + " rows, and " + these[differs] + " in round "
                                + round.number());
            }
        }
        return claim.holds(true, count(figures.rounds().get(0).total().returned()) + " rows in a round");
    }

    private Check accessPath() {
        boolean taken = rounds.stream()
                .allMatch(round ->
                        !round.plans().isEmpty() && round.plans().stream().allMatch(query::takesAccessPath));
        return Check.capacity(query.id(), "it takes " + query.accessPath() + " and no other scan")
                .holds(taken, String.join(", ", figures.accessPaths()));
    }

    /** The limit is the call's budget too, so a call that needs more is refused, and has no counters. */
    private Check memory() {
        boolean refused = rounds.stream()
                .flatMap(round -> round.errors().keySet().stream())
                .anyMatch(error -> error.endsWith(Query.FOR_ANOTHER_LIMIT));
        return Check.capacity(query.id(), "query memory")
                .holds(
                        !refused && Objects.equals(figures.targets().withinMemory(), true),
                        (refused ? "a call was refused" : Amounts.bytes(figures.mostQueryMemory())) + "; limit "
                                + Amounts.bytes(query.limits().memoryBytes()));
    }

    private Check allocation() {
        long most = rounds.stream()
                .mapToLong(round -> round.usage().allocatedBytes() / Math.max(1, round.size()))
                .max()
                .orElse(0);
        long limit = query.limits().memoryBytes();
        return Check.capacity(query.id(), "allocation")
                .holds(most <= limit, Amounts.bytes(most) + " a call; limit " + Amounts.bytes(limit));
    }

    private Check collections() {
        long millis = rounds.stream()
                .mapToLong(round -> round.usage().collectionMillis())
                .sum();
        long nanos = rounds.stream().mapToLong(round -> round.usage().nanos()).sum();
        long collecting = millis * Amounts.NANOS_PER_MILLI;
        return Check.capacity(query.id(), "garbage collection")
                .holdsUnless(
                        scope.ofRounds(),
                        collecting <= MOST_SHARE_COLLECTING * (double) nanos,
                        Amounts.time(collecting) + " of " + Amounts.time(nanos) + "; limit a fifth");
    }

    private Check latency(Percentiles worst) {
        Query.Limits limits = query.limits();
        return Check.capacity(query.id(), "latency in the worst round")
                .holdsUnless(
                        scope.ofRounds(),
                        worst.isWithin(limits.p95Millis(), limits.p99Millis()),
                        worst.describe() + "; limits " + limits.p95Millis() + " / " + limits.p99Millis() + " ms");
    }

    private Check growth() {
        Check.Claim claim = Check.capacity(query.id(), "unrelated data adds no work");
        Growth growth = figures.examined();
        RunPlan plan = scope.plan();
        if (growth == null) {
            return claim.absent(Part.SIZES, plan.has(Part.SIZES));
        }
        List<Long> smaller = growth.smaller();
        List<Long> larger = growth.larger();
        return claim.holds(
                smaller.size() == larger.size()
                        && QueryFigures.sum(larger) > 0
                        && IntStream.range(0, smaller.size())
                                .allMatch(input -> larger.get(input) <= MOST_GROWTH * smaller.get(input)),
                smaller.size() + " inputs examined " + count(QueryFigures.sum(smaller)) + " at " + plan.smaller()
                        + ", and " + count(QueryFigures.sum(larger)) + " at " + plan.larger());
    }
}
