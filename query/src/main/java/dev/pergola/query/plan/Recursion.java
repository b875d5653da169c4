package dev.pergola.query.plan;

import dev.pergola.query.expr.Slot;
import java.util.List;

/**
 * {@code WITH RECURSIVE}: its input, then what a branch gives for those rows, then what it gives for its own, until
 * nothing is new. No slot of the input gets through.
 *
 * @param slots hold the columns, both in its result and in the rows that the branch is given
 * @param all whether a row that has come before counts as new
 */
public record Recursion(List<Slot> seeds, List<Slot> slots, Branch again, boolean all, Slot origin)
        implements Step.Nesting {
    @Override
    public List<Slot> reads() {
        return seeds;
    }

    @Override
    public List<Slot> defines() {
        return slots;
    }

    @Override
    public List<Branch> branches() {
        return List.of(again);
    }

    @Override
    public Recursion planned(Branch.Planning planning, boolean oneRow) {
        return new Recursion(seeds, slots, again.with(planning.plan(again.steps(), false)), all, origin);
    }

    @Override
    public Recursion narrowed(List<Slot> read, boolean duplicatesIgnored) {
        return new Recursion(seeds, slots, again.narrowed(again.results(), origin, false), all, origin);
    }

    @Override
    public String describe() {
        return all ? "Recursion" : "Recursion without repeats";
    }
}
