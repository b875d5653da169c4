package dev.pergola.soak.gate.verdict;

import dev.pergola.soak.figure.Percentiles;
import dev.pergola.soak.gate.raw.Reading;
import dev.pergola.soak.gate.raw.Round;
import dev.pergola.soak.gate.raw.Usage;
import java.util.Arrays;
import java.util.Map;

/**
 * The summary of one round.
 *
 * @param usage of the whole process during the round
 * @param total of all its calls
 * @param most in one of them
 */
public record RoundFigures(
        int number,
        int warmUps,
        int samples,
        Map<String, Long> errors,
        Percentiles latencyNanos,
        Percentiles firstRowNanos,
        long callsPerSecond,
        long allocatedBytesPerCall,
        long queryMemoryBytes,
        long frontierPeak,
        long workingSetBytes,
        Usage usage,
        Work total,
        Work most) {
    /** Elements and rows. */
    public record Work(long candidates, long examined, long expandedEdges, long visitedVertices, long returned) {}

    private interface Fold {
        long of(Round round, Reading reading);
    }

    static RoundFigures of(Round round) {
        Usage usage = round.usage();
        return new RoundFigures(
                round.number(),
                round.warmUps(),
                round.size(),
                round.errors(),
                Percentiles.of(round.of(Reading.NANOS)),
                Percentiles.of(round.of(Reading.FIRST_ROW_NANOS)),
                Math.round(round.size() * 1e9 / Math.max(1, usage.nanos())),
                usage.allocatedBytes() / Math.max(1, round.size()),
                most(round, Reading.QUERY_MEMORY_BYTES),
                most(round, Reading.FRONTIER_PEAK),
                round.peakWorkingSetBytes(),
                usage,
                work(round, (of, reading) -> Arrays.stream(of.of(reading)).sum()),
                work(round, RoundFigures::most));
    }

    private static Work work(Round round, Fold fold) {
        return new Work(
                fold.of(round, Reading.CANDIDATES),
                fold.of(round, Reading.EXAMINED),
                fold.of(round, Reading.EXPANDED_EDGES),
                fold.of(round, Reading.VISITED_VERTICES),
                fold.of(round, Reading.RETURNED));
    }

    private static long most(Round round, Reading reading) {
        return Arrays.stream(round.of(reading)).max().orElse(0);
    }
}
