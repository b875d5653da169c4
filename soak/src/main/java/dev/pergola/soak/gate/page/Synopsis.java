package dev.pergola.soak.gate.page;

import dev.pergola.soak.endurance.Finding.Outcome;
import dev.pergola.soak.gate.verdict.Check;
import dev.pergola.soak.gate.verdict.Report;
import java.util.List;

/** A report for a terminal. The verdicts come last, where the eye rests. */
public final class Synopsis {
    private Synopsis() {}

    public static String of(Report report) {
        StringBuilder text = new StringBuilder("\n")
                .append(Tables.queries(report).markdown())
                .append(Tables.TARGETS + "\n\n")
                .append(Tables.journeys(report).markdown())
                .append('\n');
        report.checksWith(Outcome.FAIL).forEach(check -> text.append(line("FAIL ", check)));
        report.overLimits().forEach(check -> text.append(line("Over its limit, which proves nothing here: ", check)));
        text.append(verdict(
                        report, "correctness_recovery", report.correctnessRecovery(), Check.Gate.CORRECTNESS_RECOVERY))
                .append(verdict(
                        report, "performance_capacity", report.performanceCapacity(), Check.Gate.PERFORMANCE_CAPACITY))
                .append("release_decision: " + report.releaseDecision() + "\n");
        return text.toString().replace('µ', 'u');
    }

    private static String line(String lead, Check check) {
        return lead + (check.title() + ": " + check.detail()).replaceAll("\\p{Cc}+", " ") + "\n";
    }

    private static String verdict(Report report, String name, Outcome outcome, Check.Gate gate) {
        List<String> shortfalls = report.shortfallsOf(gate);
        return name + ": " + outcome + (outcome == Outcome.NOT_RUN ? " (" + String.join("; ", shortfalls) + ")" : "")
                + "\n";
    }
}
