package dev.pergola.actors;

import dev.pergola.query.budget.Counters;
import dev.pergola.storage.model.ChangeCounts;
import java.util.List;

/**
 * What finished statements did, and the commit that the last of them made or read.
 *
 * @param replayed whether this is what an earlier request with the same ID did
 * @param written for each mutation of a batch, the ID of its element and then the version; for a job's batch, its end
 */
public record Outcome(
        ChangeCounts changes,
        List<String> warnings,
        Counters counters,
        long sequence,
        boolean replayed,
        List<Long> written) {
    static final Outcome NONE = at(0);

    Outcome(ChangeCounts changes, List<String> warnings, Counters counters, long sequence) {
        this(changes, warnings, counters, sequence, false, List.of());
    }

    static Outcome at(long sequence) {
        return new Outcome(ChangeCounts.NONE, List.of(), Counters.NONE, sequence);
    }
}
