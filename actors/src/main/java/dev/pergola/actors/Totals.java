package dev.pergola.actors;

import dev.pergola.query.budget.Counters;
import dev.pergola.storage.model.ChangeCounts;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** Makes one result of several statements: the rows of the last that returns any, and the sum of what they all did. */
final class Totals {
    private final Set<String> warnings = new LinkedHashSet<>();
    private ChangeCounts changes = ChangeCounts.NONE;
    private Counters counters = Counters.NONE;
    private long sequence;
    private boolean replayed;
    private Output rows = Output.NOTHING;

    /** Takes a statement's last output. */
    void add(Output output) {
        Outcome outcome = Objects.requireNonNull(output.outcome());
        Counters more = outcome.counters();
        warnings.addAll(outcome.warnings());
        changes = changes.plus(outcome.changes());
        counters = new Counters(
                counters.rows() + more.rows(),
                counters.candidates() + more.candidates(),
                counters.expandedEdges() + more.expandedEdges(),
                counters.visitedVertices() + more.visitedVertices(),
                Math.max(counters.peakFrontier(), more.peakFrontier()),
                counters.paths() + more.paths(),
                Math.max(counters.peakMemoryBytes(), more.peakMemoryBytes()),
                counters.elapsedNanos() + more.elapsedNanos());
        sequence = outcome.sequence();
        replayed |= outcome.replayed();
        if (!output.columns().isEmpty()) {
            rows = output;
        }
    }

    Output output() {
        return new Output(
                rows.columns(),
                rows.columnTypes(),
                rows.batches(),
                new Outcome(changes, List.copyOf(warnings), counters, sequence, replayed, List.of()));
    }
}
