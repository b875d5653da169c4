package dev.pergola.soak.gate.verdict;

import static dev.pergola.soak.endurance.SoakVerdict.MOST_WORKING_SET_BYTES;

import dev.pergola.soak.endurance.Finding;
import dev.pergola.soak.endurance.Schedule;
import dev.pergola.soak.endurance.SoakPlan;
import dev.pergola.soak.endurance.SoakRecord;
import dev.pergola.soak.endurance.SoakVerdict;
import dev.pergola.soak.figure.Amounts;
import dev.pergola.soak.figure.Percentiles;
import dev.pergola.soak.gate.raw.JourneyEvidence;
import dev.pergola.soak.gate.raw.Opening;
import dev.pergola.soak.gate.raw.Part;
import dev.pergola.soak.journey.Input;
import dev.pergola.soak.journey.Query;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** What both gates require of one journey. */
record JourneyChecks(Scope scope, JourneyEvidence evidence, JourneyFigures figures) {
    private static final int OPEN_P95_MILLIS = 2_000;
    private static final int OPEN_P99_MILLIS = 5_000;

    /** A first query may take this long, or a multiple of its warm P99 if that is more. */
    private static final long FIRST_QUERY_NANOS = 2_000 * Amounts.NANOS_PER_MILLI;

    private static final int FIRST_QUERY_MULTIPLE = 4;

    /** An index of the smallest tier takes more than this. */
    private static final long MOST_BYTES_LOGGED_BY_AN_OPEN = 64 << 10;

    /** The vertices of the gate tier, from which an index would be built in memory, take more than this. */
    private static final long MOST_BYTES_READ_BY_AN_OPEN = 8 << 20;

    private static final int SOAK_MULTIPLE = 2;

    List<Check> all() {
        List<Check> checks = new ArrayList<>();
        for (QueryFigures query : figures.queries()) {
            checks.addAll(
                    new QueryChecks(scope, evidence.journey().query(query.id()), query, evidence.roundsOf(query.id()))
                            .all());
        }
        Percentiles opens = figures.coldOpenNanos();
        if (opens == null || figures.opens() < scope.plan().opens()) {
            checks.add(capacity("cold open").absent(Part.TIMING, scope.plan().has(Part.TIMING)));
        } else {
            checks.addAll(List.of(coldOpen(opens), firstQuery(), firstAnswers(), nothingRebuilt(), workingSet()));
        }
        checks.addAll(soak());
        return checks;
    }

    private Check coldOpen(Percentiles opens) {
        return capacity("cold open")
                .holdsUnless(
                        scope.ofOpens(),
                        opens.isWithin(OPEN_P95_MILLIS, OPEN_P99_MILLIS),
                        opens.describe() + "; limits " + OPEN_P95_MILLIS + " / " + OPEN_P99_MILLIS + " ms");
    }

    private Check firstQuery() {
        boolean within = true;
        for (QueryFigures query : figures.queries()) {
            Percentiles warm = Objects.requireNonNullElse(query.worstNanos(), Percentiles.NONE);
            Percentiles first = Percentiles.of(evidence.openings().stream()
                    .filter(opening -> opening.query().equals(query.id()))
                    .mapToLong(Opening::queryNanos)
                    .toArray());
            within &= first.p99() <= Math.max(FIRST_QUERY_NANOS, FIRST_QUERY_MULTIPLE * warm.p99());
        }
        return capacity("first query")
                .holdsUnless(
                        scope.ofOpens(),
                        within,
                        Objects.requireNonNull(figures.firstQueryNanos()).describe() + "; limit "
                                + Amounts.time(FIRST_QUERY_NANOS) + ", or four times the warm P99");
    }

    private Check firstAnswers() {
        List<String> faults = new ArrayList<>();
        for (Opening opening : evidence.openings()) {
            Query query = evidence.journey().query(opening.query());
            if (!Objects.equals(opening.error(), query.errorFor(Input.Kind.WARM_UP))) {
                faults.add(query.id() + " gave " + Objects.requireNonNullElse(opening.error(), "rows"));
            }
        }
        return Check.correctness(figures.name(), "a first query ends as a warm one does")
                .holds(faults.isEmpty(), faults.isEmpty() ? "after each open" : String.join("; ", faults));
    }

    private Check nothingRebuilt() {
        long logged = evidence.openings().stream()
                .mapToLong(opening -> opening.usage().bytesLogged())
                .max()
                .orElse(0);
        // A wide traversal reads much by itself, whereas a rebuild would show in every open.
        long read = evidence.openings().stream()
                .mapToLong(opening -> opening.usage().logicalBytesRead())
                .min()
                .orElse(0);
        return capacity("opening rebuilds no index")
                .holds(
                        logged <= MOST_BYTES_LOGGED_BY_AN_OPEN && read <= MOST_BYTES_READ_BY_AN_OPEN,
                        "an open and its first query read as little as " + Amounts.bytes(read) + ", and logged at most "
                                + Amounts.bytes(logged));
    }

    private Check workingSet() {
        long most = figures.workingSetBytes();
        Check.Claim claim = capacity("working set");
        return most == 0
                ? claim.notRun("it is read only on Linux")
                : claim.holds(
                        most <= MOST_WORKING_SET_BYTES,
                        Amounts.bytes(most) + "; limit " + Amounts.bytes(MOST_WORKING_SET_BYTES));
    }

    private List<Check> soak() {
        SoakRecord soak = evidence.soak();
        Check.Claim ran = Check.correctness(figures.name(), "soak");
        Check.Claim lasted = capacity("the soak has its full length");
        if (soak == null) {
            return List.of(ran.absent(Part.SOAK, scope.plan().soaks(figures.name())), lasted.absent(Part.SOAK, false));
        }
        long millis = scope.plan().soakMillis().getOrDefault(figures.name(), 0L);
        Schedule schedule = Schedule.of(Duration.ofMillis(millis));
        if (!soak.plan().equals(SoakPlan.of(evidence.journey(), scope.plan().tier(), schedule))) {
            return List.of(ran.holds(false, "Its files are not those of the soak that was planned."));
        }
        List<Check> checks = new ArrayList<>();
        checks.add(lasted.needs(Scope.ofDuration(millis), Amounts.time(millis * Amounts.NANOS_PER_MILLI)));
        for (Finding finding : SoakVerdict.of(soak, SOAK_MULTIPLE)) {
            String name = "soak, " + finding.name();
            Check.Claim claim = finding.concern() == Finding.Concern.CORRECTNESS
                    ? Check.correctness(figures.name(), name)
                    : capacity(name);
            List<String> shortfalls = finding.concern() == Finding.Concern.SPEED ? scope.ofSoak(millis) : List.of();
            checks.add(
                    finding.outcome() == Finding.Outcome.NOT_RUN
                            ? claim.notRun("soak: " + finding.detail())
                            : claim.holdsUnless(
                                    shortfalls, finding.outcome() == Finding.Outcome.PASS, finding.detail()));
        }
        return checks;
    }

    private Check.Claim capacity(String name) {
        return Check.capacity(figures.name(), name);
    }
}
