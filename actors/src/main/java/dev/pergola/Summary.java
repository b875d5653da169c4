package dev.pergola;

import dev.pergola.actors.Outcome;
import dev.pergola.query.budget.Counters;
import dev.pergola.storage.model.ChangeCounts;
import java.util.List;

/**
 * What a call did, besides returning rows. Over several statements, changes, warnings and counters are totals.
 *
 * @param sequence the last statement's commit, or else the last commit in the snapshot that it read; each graph numbers
 *     its commits in rising order, and a statement that touches no graph gives 0
 * @param replayed whether the call's request ID had been committed before; nothing ran, there are no rows, and the
 *     changes and the sequence are those of that commit
 */
public record Summary(ChangeCounts changes, List<String> warnings, Counters counters, long sequence, boolean replayed) {
    static Summary of(Outcome outcome) {
        return new Summary(
                outcome.changes(), outcome.warnings(), outcome.counters(), outcome.sequence(), outcome.replayed());
    }
}
