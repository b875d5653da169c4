package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Steps that run inside another step or an expression, on the rows that it is given.
 *
 * @param outer the slots of those rows that the steps read
 * @param results the slots that the steps hand back
 */
public record Branch(List<Step> steps, List<Slot> outer, List<Slot> results) {
    /** Plans steps that are given at most one row, or any number. */
    public interface Planning {
        List<Step> plan(List<Step> bound, boolean oneRow);
    }

    /** The slots from {@code firstOwn} on are the steps' own. */
    public static Branch of(List<Step> steps, List<Slot> results, int firstOwn) {
        return of(steps, results, slot -> slot >= firstOwn);
    }

    public static Branch of(List<Step> steps, List<Slot> results, IntPredicate isOwn) {
        List<Expr> read = new ArrayList<>(results);
        for (Step step : steps) {
            read.addAll(step.reads());
            if (step instanceof Step.Match pattern) {
                pattern.hops().forEach(hop -> read.addAll(List.of(hop.from(), hop.to())));
            }
        }
        return new Branch(
                List.copyOf(steps),
                Expr.slotsOf(read).stream()
                        .filter(slot -> !isOwn.test(slot.source()))
                        .toList(),
                results);
    }

    /** Whether each given row yields its rows in turn, whatever the others yield, so that many can share one run. */
    public boolean takesBatches() {
        return steps.stream()
                .noneMatch(step -> dropsSlots(step)
                        || step instanceof Step.Sort
                        || step instanceof Step.Rank
                        || step instanceof Step.Distinct
                        || step instanceof Step.Page);
    }

    /** Whether the rows after a step have none of the slots of those before it. */
    public static boolean dropsSlots(Step step) {
        return step instanceof Step.Aggregate || step instanceof Concat || step instanceof Recursion;
    }

    boolean varies() {
        return steps.stream().anyMatch(Step::varies);
    }

    Branch with(List<Step> newSteps) {
        return new Branch(newSteps, outer, results);
    }

    /** The branch when only these results are read. If it runs on batches, they are traced through {@code origin}. */
    Branch narrowed(List<Slot> read, @Nullable Slot origin, boolean duplicatesIgnored) {
        List<Slot> live = new ArrayList<>(read);
        if (origin != null && takesBatches()) {
            live.add(origin);
        }
        return new Branch(Pruning.prune(steps, live, duplicatesIgnored), outer, read);
    }
}
