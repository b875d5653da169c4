package dev.pergola.soak.gate.page;

import static dev.pergola.soak.figure.Amounts.bytes;
import static dev.pergola.soak.figure.Amounts.count;
import static dev.pergola.soak.figure.Amounts.time;

import dev.pergola.soak.figure.Percentiles;
import dev.pergola.soak.gate.page.Table.Cell;
import dev.pergola.soak.gate.raw.Dataset;
import dev.pergola.soak.gate.raw.Growth;
import dev.pergola.soak.gate.raw.Usage;
import dev.pergola.soak.gate.verdict.JourneyFigures;
import dev.pergola.soak.gate.verdict.QueryFigures;
import dev.pergola.soak.gate.verdict.Report;
import dev.pergola.soak.gate.verdict.RoundFigures;
import dev.pergola.soak.journey.Judgement;
import dev.pergola.soak.journey.Query;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables of a report. */
final class Tables {
    static final String TARGETS =
            "Pergola's own targets are stricter than the gate's, and decide no verdict: a tenth of"
                    + " the limits when idle, the limits under the soak, and the same count examined in ten times the data.";

    private Tables() {}

    static Table queries(Report report) {
        return new Table(
                "Queries",
                List.of(
                        "Query",
                        "Mismatches",
                        "Neo4j's",
                        "Limits P95 / P99",
                        "P50",
                        "P95 / P99",
                        "Under the soak",
                        "Memory",
                        "Examined at " + report.plan().smaller() + " / "
                                + report.plan().larger()),
                report.journeys().stream()
                        .flatMap(journey -> journey.queries().stream())
                        .map(Tables::query)
                        .toList());
    }

    static Table journeys(Report report) {
        return new Table(
                "Journeys",
                List.of(
                        "Journey",
                        "Elements",
                        "On disk",
                        "Cold open P95 / P99",
                        "First query P95 / P99",
                        "Working set",
                        "Writer P95 / P99"),
                report.journeys().stream().map(Tables::journey).toList());
    }

    static Table times(JourneyFigures journey) {
        return new Table(
                "Time in each round",
                List.of(
                        "Query",
                        "Round",
                        "Samples",
                        "P50",
                        "P95",
                        "P99",
                        "Max",
                        "First row P50",
                        "P99",
                        "Calls / s",
                        "Collections"),
                journey.queries().stream()
                        .flatMap(query -> query.rounds().stream().map(round -> times(query, round)))
                        .toList());
    }

    static Table work(JourneyFigures journey) {
        return new Table(
                "Work in each round: the means of a call, then peaks, then the process's totals",
                List.of(
                        "Query",
                        "Round",
                        "Candidates",
                        "Expanded edges",
                        "Examined",
                        "Returned",
                        "Allocated",
                        "Frontier",
                        "Query memory",
                        "Logical reads",
                        "Physical reads",
                        "Logged"),
                journey.queries().stream()
                        .flatMap(query -> query.rounds().stream().map(round -> work(query, round)))
                        .toList());
    }

    private static List<Cell> query(QueryFigures query) {
        Query.Limits limits = query.limits();
        QueryFigures.Targets targets = query.targets();
        Percentiles worst = query.worstNanos();
        Growth examined = query.examined();
        return List.of(
                Cell.of(query.id()),
                mismatches(query.oracle()),
                mismatches(query.neo4j()),
                Cell.of(limits.p95Millis() == 0 ? "refused" : limits.p95Millis() + " / " + limits.p99Millis() + " ms"),
                worst == null ? Cell.NONE : Cell.of(time(worst.p50())),
                tail(worst, targets.tenthOfLimits()),
                tail(query.underSoakNanos(), targets.withinLimitsUnderSoak()),
                targets.withinMemory() == null
                        ? Cell.NONE
                        : new Cell(bytes(query.mostQueryMemory()), targets.withinMemory()),
                examined == null
                        ? Cell.NONE
                        : new Cell(
                                count(QueryFigures.sum(examined.smaller())) + " / "
                                        + count(QueryFigures.sum(examined.larger())),
                                targets.sameExamined()));
    }

    private static List<Cell> journey(JourneyFigures journey) {
        Dataset data = journey.dataset();
        return List.of(
                Cell.of(journey.name()),
                data == null ? Cell.NONE : Cell.of(count(data.elements())),
                data == null ? Cell.NONE : Cell.of(bytes(data.diskBytes())),
                tail(journey.coldOpenNanos(), null),
                tail(journey.firstQueryNanos(), null),
                journey.workingSetBytes() == 0 ? Cell.NONE : Cell.of(bytes(journey.workingSetBytes())),
                tail(journey.writerNanos(), null));
    }

    private static List<Cell> times(QueryFigures query, RoundFigures round) {
        Percentiles latency = round.latencyNanos();
        return cells(
                query.id(),
                count(round.number()),
                count(round.samples()),
                time(latency.p50()),
                time(latency.p95()),
                time(latency.p99()),
                time(latency.max()),
                time(round.firstRowNanos().p50()),
                time(round.firstRowNanos().p99()),
                count(round.callsPerSecond()),
                count(round.usage().collections()) + " in "
                        + count(round.usage().collectionMillis()) + " ms");
    }

    private static List<Cell> work(QueryFigures query, RoundFigures round) {
        double calls = Math.max(1, round.samples());
        Usage usage = round.usage();
        return cells(
                query.id(),
                count(round.number()),
                count(Math.round(round.total().candidates() / calls)),
                count(Math.round(round.total().expandedEdges() / calls)),
                count(Math.round(round.total().examined() / calls)),
                count(Math.round(round.total().returned() / calls)),
                bytes(round.allocatedBytesPerCall()),
                count(round.frontierPeak()),
                bytes(round.queryMemoryBytes()),
                bytes(usage.logicalBytesRead()),
                bytes(usage.physicalBytesRead()),
                bytes(usage.bytesLogged()));
    }

    private static Cell mismatches(@Nullable Judgement judged) {
        return judged == null
                ? Cell.NONE
                : new Cell(count(judged.mismatches()) + " in " + count(judged.inputs()), judged.mismatches() == 0);
    }

    private static Cell tail(@Nullable Percentiles nanos, @Nullable Boolean met) {
        return nanos == null ? Cell.NONE : new Cell(time(nanos.p95()) + " / " + time(nanos.p99()), met);
    }

    private static List<Cell> cells(String... texts) {
        return Stream.of(texts).map(Cell::of).toList();
    }
}
