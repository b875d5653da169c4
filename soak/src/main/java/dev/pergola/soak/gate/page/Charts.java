package dev.pergola.soak.gate.page;

import dev.pergola.soak.endurance.Event;
import dev.pergola.soak.endurance.Holdings;
import dev.pergola.soak.endurance.Sample;
import dev.pergola.soak.endurance.SoakRecord;
import dev.pergola.soak.figure.Percentiles;
import dev.pergola.soak.gate.page.Chart.Mark;
import dev.pergola.soak.gate.page.Chart.Point;
import dev.pergola.soak.gate.page.Chart.Series;
import dev.pergola.soak.gate.raw.JourneyEvidence;
import dev.pergola.soak.gate.raw.Level;
import dev.pergola.soak.gate.raw.Reading;
import dev.pergola.soak.gate.raw.Round;
import dev.pergola.soak.journey.Query;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The charts of a journey: latency and memory, during its rounds and during its soak. */
final class Charts {
    private static final int SLICES_OF_A_ROUND = 20;
    private static final int FEWEST_SAMPLES_OF_A_SLICE = 50;

    private Charts() {}

    static List<Chart> of(JourneyEvidence journey) {
        List<Chart> charts = new ArrayList<>(ofRounds(journey));
        SoakRecord soak = journey.soak();
        if (soak != null) {
            charts.addAll(ofSoak(journey.journey().queries(), soak));
        }
        return charts;
    }

    private static List<Chart> ofRounds(JourneyEvidence journey) {
        List<Series> latency = journey.journey().queries().stream()
                .map(query -> new Series(
                        query.id(),
                        journey.roundsOf(query.id()).stream()
                                .map(Charts::slices)
                                .toList()))
                .toList();
        List<Series> memory = List.of(
                levels("working set", journey.levels(), Level::workingSetBytes),
                levels("heap, with its garbage", journey.levels(), Level::heapBytes));
        return List.of(
                new Chart(
                        "P95 latency over the calls of the three rounds",
                        Axis::ofCalls,
                        Axis::ofNanos,
                        latency,
                        List.of()),
                new Chart("Memory in the warm-up and the rounds", Axis::ofMillis, Axis::ofBytes, memory, List.of()));
    }

    private static List<Point> slices(Round round) {
        int size = Math.max(FEWEST_SAMPLES_OF_A_SLICE, round.size() / SLICES_OF_A_ROUND);
        List<Point> points = new ArrayList<>();
        for (int from = 0; from < round.size(); from += size) {
            int until = Math.min(round.size(), from + size);
            long p95 = Percentiles.of(Arrays.copyOfRange(round.of(Reading.NANOS), from, until))
                    .p95();
            points.add(new Point((round.number() - 1L) * round.size() + until, p95));
        }
        return points;
    }

    private static Series levels(String name, List<Level> levels, ToLongFunction<Level> bytes) {
        return new Series(
                name,
                List.of(levels.stream()
                        .map(level -> new Point(level.atMillis(), bytes.applyAsLong(level)))
                        .toList()));
    }

    private static List<Chart> ofSoak(List<Query> queries, SoakRecord soak) {
        List<Series> latency = Stream.concat(queries.stream().map(Query::id), Stream.of(Sample.WRITER))
                .map(name -> byLife(
                        name,
                        soak.samples().stream().filter(sample -> sample.of(name).count() > 0),
                        sample -> sample.of(name).percentiles().p95()))
                .toList();
        List<Series> heap = List.of(
                held("all", soak, Holdings::heapBytes),
                held("cached pages", soak, Holdings::cacheBytes),
                held("unfolded changes", soak, Holdings::changeBytes),
                held("the rest", soak, Holdings::otherHeapBytes));
        List<Series> memory = List.of(
                held("peak working set", soak, Holdings::workingSetBytes), held("native", soak, Holdings::nativeBytes));
        List<Series> disk = List.of(held("the database's folder", soak, Holdings::diskBytes));
        List<Mark> marks = List.of(
                new Mark("checkpoint", false, times(soak, Event.Kind.CHECKPOINT)),
                new Mark("kill", true, times(soak, Event.Kind.KILL)));
        return List.of(
                new Chart("P95 latency under the soak", Axis::ofMillis, Axis::ofNanos, latency, marks),
                new Chart("Live heap under the soak", Axis::ofMillis, Axis::ofBytes, heap, marks),
                new Chart("Memory under the soak", Axis::ofMillis, Axis::ofBytes, memory, marks),
                new Chart("Disk under the soak", Axis::ofMillis, Axis::ofBytes, disk, marks));
    }

    private static Series held(String name, SoakRecord soak, ToLongFunction<Holdings> bytes) {
        return byLife(name, soak.samples().stream(), sample -> bytes.applyAsLong(sample.holdings()));
    }

    private static Series byLife(String name, Stream<Sample> samples, ToLongFunction<Sample> value) {
        return new Series(
                name,
                List.copyOf(samples.collect(Collectors.groupingBy(
                                Sample::life,
                                TreeMap::new,
                                Collectors.mapping(
                                        sample -> new Point(millis(sample.second()), value.applyAsLong(sample)),
                                        Collectors.toList())))
                        .values()));
    }

    private static List<Long> times(SoakRecord soak, Event.Kind kind) {
        return soak.events(kind).stream().map(event -> millis(event.second())).toList();
    }

    private static long millis(double seconds) {
        return Math.round(1000 * seconds);
    }
}
