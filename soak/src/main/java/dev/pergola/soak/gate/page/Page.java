package dev.pergola.soak.gate.page;

import static dev.pergola.soak.gate.page.Html.each;
import static dev.pergola.soak.gate.page.Html.text;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.soak.endurance.Finding.Outcome;
import dev.pergola.soak.figure.Amounts;
import dev.pergola.soak.gate.raw.Dataset;
import dev.pergola.soak.gate.raw.Evidence;
import dev.pergola.soak.gate.raw.JourneyEvidence;
import dev.pergola.soak.gate.raw.Machine;
import dev.pergola.soak.gate.raw.Round;
import dev.pergola.soak.gate.verdict.Check;
import dev.pergola.soak.gate.verdict.JourneyFigures;
import dev.pergola.soak.gate.verdict.QueryFigures;
import dev.pergola.soak.gate.verdict.Report;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;

/** The page of a run. The same raw files give the same text. */
public final class Page {
    private Page() {}

    public static String of(Report report, Evidence run) throws IOException {
        StringBuilder page = new StringBuilder()
                .append("<!doctype html>\n<html lang=en><head><meta charset=utf-8>")
                .append("<meta name=viewport content='width=device-width, initial-scale=1'>")
                .append("<title>Pergola's gates: " + report.releaseDecision() + "</title><style>\n")
                .append(IOUtils.toString(Objects.requireNonNull(Page.class.getResource("page.css")), UTF_8))
                .append("</style></head><body>\n")
                .append(head(report))
                .append(findings("Failures", report.checksWith(Outcome.FAIL)))
                .append(section(Tables.queries(report)))
                .append("<p class=note>Times are those of the worst round. " + text(Tables.TARGETS) + "</p>\n")
                .append(section(Tables.journeys(report)))
                .append(findings("Over a limit, in a run that cannot prove it", report.overLimits()));
        for (int i = 0; i < run.journeys().size(); i++) {
            page.append(journey(report, report.journeys().get(i), run.journeys().get(i)));
        }
        page.append("<h2>Every check</h2>\n");
        for (Check.Gate gate : Check.Gate.values()) {
            List<Check> checks = report.checksOf(gate);
            page.append(folded(gate.name().toLowerCase(Locale.ROOT) + ": " + tally(checks), checks(checks)));
        }
        return page.append(environment(report)).append("</body></html>\n").toString();
    }

    private static String head(Report report) {
        return "<h1>Pergola's gates</h1><p class=note>The " + report.plan().tier() + " tier, at commit <code>"
                + text(Objects.requireNonNullElse(report.commit(), "unknown")) + "</code></p>\n<div class=verdicts>"
                + gate(
                        "Correctness and recovery",
                        report.correctnessRecovery(),
                        report,
                        Check.Gate.CORRECTNESS_RECOVERY)
                + gate(
                        "Performance and capacity",
                        report.performanceCapacity(),
                        report,
                        Check.Gate.PERFORMANCE_CAPACITY)
                + verdict("Release decision", report.releaseDecision(), "It passes only if both gates do.", "")
                + "</div>\n";
    }

    private static String gate(String name, Outcome outcome, Report report, Check.Gate gate) {
        List<String> shortfalls = report.shortfallsOf(gate);
        return verdict(
                name,
                outcome,
                tally(report.checksOf(gate)) + (shortfalls.isEmpty() ? "" : ", for:"),
                "<ul>" + each(shortfalls, shortfall -> "<li>" + text(shortfall) + "</li>") + "</ul>");
    }

    private static String verdict(String name, Outcome outcome, String remark, String html) {
        return "<div class=" + outcome + "><h3>" + name + "</h3><strong>" + outcome + "</strong><div class=note>"
                + remark + "</div>" + html + "</div>";
    }

    private static String findings(String title, List<Check> checks) {
        return checks.isEmpty() ? "" : "<h2>" + title + "</h2>" + checks(checks);
    }

    private static String section(Table table) {
        return "<h2>" + table.title() + "</h2>" + table.html();
    }

    private static String journey(Report report, JourneyFigures figures, JourneyEvidence evidence) {
        List<Check> own = report.checks().stream()
                .filter(check -> check.subject().equals(figures.name()))
                .toList();
        Dataset data = figures.dataset();
        return "<h2>The " + text(figures.name()) + " journey</h2>"
                + (data == null
                        ? ""
                        : "<p class=note>Generator " + data.generatorVersion() + ", seed <code>0x"
                                + Long.toHexString(data.seed()) + "</code>, input digest <code>"
                                + text(data.inputDigest()) + "</code></p>")
                + "<div class=charts>" + each(Charts.of(evidence), Chart::html) + "</div>\n"
                + each(
                        Stream.of(Tables.times(figures), Tables.work(figures))
                                .filter(table -> !table.rows().isEmpty())
                                .toList(),
                        table -> folded(table.title(), table.html()))
                + folded("Checks of its opens and its soak: " + tally(own), checks(own))
                + folded("Queries and their plans", each(figures.queries(), query -> query(query, evidence)));
    }

    private static String query(QueryFigures query, JourneyEvidence evidence) {
        String plan = evidence.roundsOf(query.id()).stream()
                .map(Round::plans)
                .flatMap(List::stream)
                .reduce("", (earlier, later) -> later);
        String fallback = query.fallbackReason();
        return "<h3>" + text(query.id()) + "</h3><pre>" + text(query.text().strip() + "\n\n" + plan) + "</pre>"
                + (fallback == null ? "" : "<p class=note>Fallback: " + text(fallback) + "</p>");
    }

    private static String checks(List<Check> checks) {
        return "<div class=scroll><table class=checks>\n"
                + each(
                        checks,
                        check -> "<tr><td class=" + check.outcome() + ">" + check.outcome() + "</td><td>"
                                + text(check.title()) + "</td><td>" + text(check.detail()) + "<div class=note>"
                                + text(String.join("; ", check.reasons())) + "</div></td></tr>\n")
                + "</table></div>\n";
    }

    private static String tally(List<Check> checks) {
        return Stream.of(Outcome.values())
                .map(outcome -> checks.stream()
                                .filter(check -> check.outcome() == outcome)
                                .count() + " " + outcome)
                .collect(Collectors.joining(", "));
    }

    private static String environment(Report report) {
        Machine machine = report.machine();
        return "<h2>Environment</h2><dl>"
                + fact(
                        "Command",
                        "./pergola soak " + String.join(" ", report.plan().arguments()))
                + fact("System", machine.system())
                + fact("Processor", machine.processors() + " × " + machine.processor())
                + fact("Memory", Amounts.bytes(machine.memoryBytes()))
                + fact("Disks", machine.disks().isEmpty() ? "unknown" : String.join(", ", machine.disks()))
                + fact(
                        "Java",
                        machine.java() + ", heap " + report.plan().heap() + " "
                                + String.join(" ", report.plan().jvmOptions()))
                + fact("Collectors", String.join(", ", machine.collectors()))
                + fact("Storage engine", machine.engine())
                + "</dl>\n";
    }

    private static String fact(String name, String value) {
        return "<dt>" + name + "</dt><dd>" + text(value) + "</dd>";
    }

    private static String folded(String summary, String html) {
        return "<details><summary>" + text(summary) + "</summary>" + html + "</details>\n";
    }
}
