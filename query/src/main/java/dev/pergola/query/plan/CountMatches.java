package dev.pergola.query.plan;

import dev.pergola.query.expr.Slot;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row the number of a branch's matches as its weight. A row of the branch stands for as many matches as the
 * product of its results.
 *
 * @param total if there is one, the weight is this less the number of matches
 */
public record CountMatches(
        Branch matches, Slot origin, Form form, @Nullable Slot total, Slot weight) implements Step.Nesting {
    /** Only an optional count keeps a row whose weight is 0. */
    public enum Form {
        PLAIN,
        /** The branch reads one outer slot, and the count is kept for each vertex in it. */
        REMEMBERED,
        OPTIONAL
    }

    @Override
    public List<Slot> reads() {
        return Stream.concat(matches.outer().stream(), Stream.ofNullable(total)).toList();
    }

    @Override
    public List<Slot> defines() {
        return List.of(weight);
    }

    @Override
    public List<Branch> branches() {
        return List.of(matches);
    }

    @Override
    public CountMatches planned(Branch.Planning planning, boolean oneRow) {
        return this;
    }

    @Override
    public CountMatches narrowed(List<Slot> read, boolean duplicatesIgnored) {
        return new CountMatches(matches.narrowed(matches.results(), origin, false), origin, form, total, weight);
    }

    @Override
    public String describe() {
        String once =
                form == Form.REMEMBERED ? " once for each " + matches.outer().get(0) : "";
        return (total == null ? "CountMatches" : "SubtractMatches from " + total) + once + " AS " + weight;
    }
}
