package dev.pergola.actors;

import dev.pergola.query.budget.Counters;
import dev.pergola.storage.model.ChangeCounts;
import java.util.List;
import java.util.stream.Stream;

/** What finished statements did, and the commit that the last of them made or read. */
public record Outcome(ChangeCounts changes, List<String> warnings, Counters counters, long sequence) {
    static final Outcome NONE = at(0);

    static Outcome at(long sequence) {
        return new Outcome(ChangeCounts.NONE, List.of(), Counters.NONE, sequence);
    }

    Outcome committedAs(long commit) {
        return new Outcome(changes, warnings, counters, commit);
    }

    Outcome followedBy(Outcome next) {
        Counters more = next.counters;
        return new Outcome(
                changes.plus(next.changes),
                next.warnings.isEmpty()
                        ? warnings
                        : Stream.concat(warnings.stream(), next.warnings.stream())
                                .distinct()
                                .toList(),
                new Counters(
                        counters.rows() + more.rows(),
                        counters.expandedEdges() + more.expandedEdges(),
                        counters.visitedVertices() + more.visitedVertices(),
                        Math.max(counters.peakFrontier(), more.peakFrontier()),
                        counters.paths() + more.paths(),
                        Math.max(counters.peakMemoryBytes(), more.peakMemoryBytes()),
                        counters.elapsedNanos() + more.elapsedNanos()),
                next.sequence);
    }
}
