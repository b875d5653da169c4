package dev.pergola.actors;

import dev.pergola.query.budget.Counters;
import dev.pergola.storage.model.ChangeCounts;
import java.util.List;

/** What finished statements did, and the commit that the last of them made or read. */
public record Outcome(ChangeCounts changes, List<String> warnings, Counters counters, long sequence) {
    static final Outcome NONE = at(0);

    static Outcome at(long sequence) {
        return new Outcome(ChangeCounts.NONE, List.of(), Counters.NONE, sequence);
    }
}
