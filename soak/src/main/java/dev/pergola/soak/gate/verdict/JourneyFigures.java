package dev.pergola.soak.gate.verdict;

import dev.pergola.soak.endurance.Sample;
import dev.pergola.soak.endurance.SoakRecord;
import dev.pergola.soak.figure.Percentiles;
import dev.pergola.soak.gate.raw.Dataset;
import dev.pergola.soak.gate.raw.JourneyEvidence;
import dev.pergola.soak.gate.raw.Opening;
import dev.pergola.soak.gate.raw.Round;
import java.util.List;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/**
 * All that was measured of one journey. What was not measured is null.
 *
 * @param workingSetBytes the most during the rounds, or 0
 * @param writerNanos under the soak, from when each change was due
 */
public record JourneyFigures(
        String name,
        @Nullable Dataset dataset,
        int opens,
        @Nullable Percentiles coldOpenNanos,
        @Nullable Percentiles firstQueryNanos,
        long workingSetBytes,
        @Nullable Percentiles writerNanos,
        List<QueryFigures> queries) {
    static JourneyFigures of(JourneyEvidence evidence) {
        SoakRecord soak = evidence.soak();
        return new JourneyFigures(
                evidence.journey().name(),
                evidence.dataset(),
                evidence.openings().size(),
                percentiles(evidence.openings(), Opening::openNanos),
                percentiles(evidence.openings(), Opening::queryNanos),
                evidence.rounds().stream()
                        .mapToLong(Round::peakWorkingSetBytes)
                        .max()
                        .orElse(0),
                soak == null ? null : soak.latencies(Sample.WRITER).percentiles(),
                evidence.journey().queries().stream()
                        .map(query -> QueryFigures.of(query, evidence))
                        .toList());
    }

    private static @Nullable Percentiles percentiles(List<Opening> openings, ToLongFunction<Opening> nanos) {
        return openings.isEmpty()
                ? null
                : Percentiles.of(openings.stream().mapToLong(nanos).toArray());
    }
}
