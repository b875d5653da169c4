package dev.pergola.soak.gate.verdict;

import dev.pergola.soak.endurance.Finding.Outcome;
import dev.pergola.soak.gate.raw.Checkout;
import dev.pergola.soak.gate.raw.Digests;
import dev.pergola.soak.gate.raw.Drill;
import dev.pergola.soak.gate.raw.Evidence;
import dev.pergola.soak.gate.raw.Failure;
import dev.pergola.soak.gate.raw.JourneyEvidence;
import dev.pergola.soak.gate.raw.Machine;
import dev.pergola.soak.gate.raw.Part;
import dev.pergola.soak.gate.raw.RunPlan;
import dev.pergola.soak.gate.verdict.Check.Gate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The content of {@code report.json}. */
public record Report(
        Outcome correctnessRecovery,
        Outcome performanceCapacity,
        Outcome releaseDecision,
        @Nullable String commit,
        RunPlan plan,
        Machine machine,
        List<Check> checks,
        List<JourneyFigures> journeys,
        List<Drill> commands,
        Map<String, String> digests) {
    private static final int CHANGES_SHOWN = 5;

    public static Report of(Evidence run, Digests digests) {
        Scope scope = new Scope(run);
        Check sources = sources(run.checkouts());
        List<Check> checks = new ArrayList<>(List.of(sources));
        checks.addAll(scope.checksOf(Gate.CORRECTNESS_RECOVERY));
        checks.addAll(scope.checksOf(Gate.PERFORMANCE_CAPACITY));
        checks.add(scope.hardwareCheck());
        run.failures().forEach(failure -> checks.add(failed(failure)));
        List<JourneyFigures> journeys = new ArrayList<>();
        for (JourneyEvidence journey : run.journeys()) {
            JourneyFigures figures = JourneyFigures.of(journey);
            journeys.add(figures);
            checks.addAll(new JourneyChecks(scope, journey, figures).all());
        }
        checks.addAll(new DrillChecks(run).all());
        return new Report(
                verdict(Gate.CORRECTNESS_RECOVERY, checks, sources),
                verdict(Gate.PERFORMANCE_CAPACITY, checks, sources),
                worst(checks.stream().map(Check::outcome)),
                run.checkouts().isEmpty() ? null : run.checkouts().get(0).commit(),
                run.plan(),
                run.machine(),
                checks,
                journeys,
                run.drills(),
                digests.byFile());
    }

    public List<Check> checksWith(Outcome outcome) {
        return checks.stream().filter(check -> check.outcome() == outcome).toList();
    }

    public List<Check> checksOf(Gate gate) {
        return checks.stream().filter(check -> check.gate() == gate).toList();
    }

    /** The checks whose figures are past a limit, in a run that is too small or on other hardware. */
    public List<Check> overLimits() {
        return checksWith(Outcome.NOT_RUN).stream()
                .filter(check -> Objects.equals(check.met(), false))
                .toList();
    }

    /** Why checks of a gate are {@code NOT_RUN}, each reason once. */
    public List<String> shortfallsOf(Gate gate) {
        return checks.stream()
                .filter(check -> check.gate() == gate || check.gate() == Gate.EVIDENCE)
                .flatMap(check -> check.reasons().stream())
                .distinct()
                .toList();
    }

    /** Nothing passes for sources that are not a commit. */
    private static Outcome verdict(Gate gate, List<Check> checks, Check sources) {
        return worst(Stream.concat(
                checks.stream().filter(check -> check.gate() == gate).map(Check::outcome),
                Stream.of(sources.outcome() == Outcome.PASS ? Outcome.PASS : Outcome.NOT_RUN)));
    }

    private static Outcome worst(Stream<Outcome> outcomes) {
        List<Outcome> all = outcomes.toList();
        return all.contains(Outcome.FAIL)
                ? Outcome.FAIL
                : all.contains(Outcome.NOT_RUN) ? Outcome.NOT_RUN : Outcome.PASS;
    }

    private static Check sources(List<Checkout> checkouts) {
        Check.Claim claim = new Check.Claim(Gate.EVIDENCE, "", "the sources are one commit");
        if (checkouts.size() != 2) {
            return claim.missing();
        }
        String commit = checkouts.get(0).commit();
        List<String> changes = checkouts.stream()
                .flatMap(checkout -> checkout.changes().stream())
                .map(String::strip)
                .distinct()
                .limit(CHANGES_SHOWN)
                .toList();
        if (commit == null) {
            return claim.notRun("the sources are not a git repository");
        } else if (!changes.isEmpty()) {
            return claim.holds(false, "the tree was dirty: " + String.join(", ", changes));
        }
        return commit.equals(checkouts.get(1).commit())
                ? claim.holds(commit.matches("[0-9a-f]{40}|[0-9a-f]{64}"), commit)
                : claim.holds(false, "the commit changed during the run");
    }

    private static Check failed(Failure failure) {
        Gate gate = failure.part() == Part.TIMING || failure.part() == Part.SIZES
                ? Gate.PERFORMANCE_CAPACITY
                : Gate.CORRECTNESS_RECOVERY;
        return new Check.Claim(gate, failure.subject(), "the part " + failure.part() + " ran to its end")
                .holds(false, failure.message());
    }
}
