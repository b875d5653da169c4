package dev.pergola.query.plan;

import dev.pergola.query.expr.Slot;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives each row the number of matches of some branches, which read the same slots, as its weight. A row of a branch
 * stands for as many matches as the product of its results.
 *
 * @param total if there is one, the weight is this less the number of matches
 * @param depth in a quantified pattern, how many of its edges lie behind a row of the last branch; else 0
 */
public record CountMatches(
        List<Branch> branches,
        Slot origin,
        Form form,
        @Nullable Slot total,
        int depth,
        Slot weight) implements Step.Nesting {
    /** Only an optional count keeps a row whose weight is 0. */
    public enum Form {
        PLAIN,
        /** The branch reads one outer slot, and the count is kept for each vertex in it. */
        REMEMBERED,
        OPTIONAL
    }

    public List<Slot> outer() {
        return branches.get(0).outer();
    }

    @Override
    public List<Slot> reads() {
        return Stream.concat(outer().stream(), Stream.ofNullable(total)).toList();
    }

    @Override
    public List<Slot> defines() {
        return List.of(weight);
    }

    @Override
    public CountMatches planned(Branch.Planning planning, boolean oneRow) {
        return this;
    }

    @Override
    public CountMatches narrowed(List<Slot> read, boolean duplicatesIgnored) {
        List<Branch> narrowed = branches.stream()
                .map(branch -> branch.narrowed(branch.results(), origin, false))
                .toList();
        return new CountMatches(narrowed, origin, form, total, depth, weight);
    }

    @Override
    public String describe() {
        String once = form == Form.REMEMBERED ? " once for each " + outer().get(0) : "";
        return (total == null ? "CountMatches" : "SubtractMatches from " + total) + once + " AS " + weight;
    }
}
