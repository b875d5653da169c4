package dev.pergola.soak.gate.verdict;

import dev.pergola.soak.gate.raw.Drill;
import dev.pergola.soak.gate.raw.Evidence;
import dev.pergola.soak.gate.raw.Part;
import dev.pergola.soak.gate.raw.Suite;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Judges the commands that a run started, by their exit status and their output together. */
record DrillChecks(Evidence run) {
    private static final Pattern KILLS = Pattern.compile("(?m)^(\\d+) kills verified .* (\\d+) faults\\.$");
    private static final Pattern UNREACHED = Pattern.compile("(?m)^(\\S+) .* at the stage +NOT_RUN$");
    private static final Pattern FAULTS = Pattern.compile("(?m)^All, .*?(\\d+) faults: .* (\\d+) wrong$");

    List<Check> all() {
        List<Check> checks = new ArrayList<>();
        checks.add(judge(Part.KILLS, "A kill at any stage leaves whole commits, and a clean check", this::kills));
        checks.add(judge(Part.DAMAGE, "A damaged file gives corrupt_store or the right answer", this::damage));
        for (Suite suite : Suite.values()) {
            checks.add(judge(Part.TESTS, suite.claim(), (claim, log) -> tests(claim, log, suite)));
        }
        return checks;
    }

    private Check judge(Part part, String name, BiFunction<Check.Claim, String, Check> byLog) {
        Check.Claim claim = Check.correctness(part.toString(), name);
        Drill drill = run.drills().stream()
                .filter(found -> found.part() == part)
                .findFirst()
                .orElse(null);
        if (drill == null) {
            return claim.absent(part, run.plan().has(part));
        }
        return drill.exitStatus() == 0
                ? byLog.apply(claim, run.logs().getOrDefault(part, ""))
                : claim.holds(
                        false,
                        drill.command().get(0) + " ended with status " + drill.exitStatus() + "; see raw/" + part
                                + ".log");
    }

    private Check kills(Check.Claim claim, String log) {
        long unreached = UNREACHED.matcher(log).results().count();
        return total(
                claim,
                KILLS.matcher(log),
                run.plan().kills(),
                Scope.unless(unreached == 0, "no kill reached " + unreached + " of the stages"));
    }

    private Check damage(Check.Claim claim, String log) {
        int faults = run.plan().faults();
        return total(claim, FAULTS.matcher(log), faults, Scope.fewer(faults, Scope.FAULTS, "damaged files"));
    }

    /** The line's groups are how many trials there were, and how many went wrong. */
    private static Check total(Check.Claim claim, Matcher line, int planned, List<String> shortfalls) {
        if (!line.find()) {
            return claim.holds(false, "Its log has no total.");
        }
        String detail = line.group().replaceAll(" +", " ");
        return line.group(1).equals(Integer.toString(planned)) && line.group(2).equals("0")
                ? claim.needs(shortfalls, detail)
                : claim.holds(false, detail);
    }

    private static Check tests(Check.Claim claim, String log, Suite suite) {
        List<String> counts = new ArrayList<>();
        List<String> skipped = new ArrayList<>();
        for (String name : suite.classes()) {
            Matcher line = Pattern.compile(
                            "(?m)Tests run: ([1-9]\\d*), Failures: 0, Errors: 0, Skipped: (\\d+), .* in \\S+\\." + name
                                    + "$")
                    .matcher(log);
            // The tests of storage run once for each engine.
            List<MatchResult> runs = line.results().toList();
            if (runs.isEmpty()) {
                return claim.holds(false, name + " did not pass; see raw/" + Part.TESTS + ".log");
            }
            counts.add(name + " " + runs.stream().map(one -> one.group(1)).collect(Collectors.joining(" + ")));
            runs.forEach(
                    one -> skipped.addAll(Scope.unless(one.group(2).equals("0"), name + " skipped " + one.group(2))));
        }
        return claim.needs(skipped, String.join(", ", counts));
    }
}
