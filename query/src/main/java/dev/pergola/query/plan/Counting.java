package dev.pergola.query.plan;

import dev.pergola.query.aggregate.AggregateCall;
import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.PathOf;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.Weight;
import dev.pergola.query.syntax.Position;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate to which it does not matter whether a row comes many times, or once with that number as its weight. The
 * patterns before it may count what nothing else reads.
 */
final class Counting {
    /** A slot that holds a number of matches. A row stands for one even if an optional pattern has none. */
    record Factor(Slot matches, @Nullable OptionalMatch optional) {}

    private final List<Step> steps;
    private final Step.Aggregate aggregate;
    private final int position;

    /** What the patterns define, and so is never NULL. */
    private final Set<Expr> matched = new HashSet<>();

    private Counting(List<Step> steps, int from, int position) {
        this.steps = steps;
        this.aggregate = (Step.Aggregate) steps.get(position);
        this.position = position;
        matched.add(AggregateCall.EVERY_ROW);
        matched.addAll(matchedBy(steps.subList(from, position)));
    }

    /** The aggregate that the rows of the bound step at a position go to, if it takes weights. */
    static @Nullable Counting after(List<Step> steps, int from) {
        int position = from;
        while (position < steps.size() && treatsRowsAlike(steps.get(position))) {
            position++;
        }
        boolean takesWeights = position < steps.size()
                && steps.get(position) instanceof Step.Aggregate aggregate
                && !aggregate.varies()
                && aggregate.calls().stream().allMatch(call -> call.ignoresDuplicates() || isCount(call));
        return takesWeights ? new Counting(steps, from, position) : null;
    }

    /**
     * Plans a branch whose rows are only counted, as if a count followed it. Its result, if it has one, is then
     * the number of rows that each row stands for.
     */
    static Branch weighed(Branch bound, UnaryOperator<List<Step>> planning, Statistics statistics) {
        Slot weight = statistics.newSlot("matches");
        AggregateCall count = new AggregateCall(
                AggregateFunction.COUNT, AggregateCall.Mode.ALL, AggregateCall.EVERY_ROW, Position.NONE);
        List<Step> counted = new ArrayList<>(bound.steps());
        counted.add(new Step.Aggregate(List.of(), List.of(), List.of(weight), List.of(count)));
        List<Step> planned = new ArrayList<>(planning.apply(counted));
        Expr product = planned.remove(planned.size() - 1).reads().get(0);
        if (product.equals(AggregateCall.EVERY_ROW)) {
            return new Branch(planned, bound.outer(), List.of());
        } else if (product instanceof Slot factor) {
            return new Branch(planned, bound.outer(), List.of(factor));
        }
        planned.add(new Step.Project(List.of(weight), List.of(product)));
        return new Branch(planned, bound.outer(), List.of(weight));
    }

    /** The slots of the pattern at a position that no later step reads, other than to count them. */
    BitSet unread(int pattern) {
        Step own = steps.get(pattern);
        List<Expr> read = new ArrayList<>(aggregate.keys());
        for (Step step : steps.subList(pattern + 1, position)) {
            read.addAll(step.reads());
            if (step instanceof Step.Match match) {
                match.hops().forEach(hop -> read.addAll(List.of(hop.from(), hop.to())));
            }
        }
        for (AggregateCall call : aggregate.calls()) {
            if (!isCount(call) || !(isNeverNull(call.argument()) || counts(call, own))) {
                read.add(call.argument());
            }
        }
        BitSet unread = PatternGraph.indexesOf(own.defines());
        Expr.slotsOf(read).forEach(slot -> unread.clear(slot.source()));
        return unread;
    }

    /** Whether nothing of the optional pattern at a position is read, other than to count it. */
    boolean isOnlyCounted(int pattern) {
        OptionalMatch optional = (OptionalMatch) steps.get(pattern);
        return optional.pattern().takesBatches() && unread(pattern).equals(PatternGraph.indexesOf(optional.defines()));
    }

    /** The aggregate for rows that each stand for the product of the factors. */
    Step.Aggregate weighted(List<Factor> factors) {
        List<AggregateCall> calls = aggregate.calls().stream()
                .map(call -> isCount(call) && !factors.isEmpty() ? weighted(call, factors) : call)
                .toList();
        return new Step.Aggregate(aggregate.keySlots(), aggregate.keys(), aggregate.resultSlots(), calls);
    }

    private AggregateCall weighted(AggregateCall call, List<Factor> factors) {
        List<Expr> operands = new ArrayList<>();
        boolean settled = isNeverNull(call.argument());
        for (Factor factor : factors) {
            boolean own = counts(call, factor.optional());
            settled |= own;
            operands.add(own || factor.optional() == null ? factor.matches() : new Weight.AtLeastOne(factor.matches()));
        }
        if (!settled) {
            operands.add(new Weight.Presence(call.argument()));
        }
        return new AggregateCall(AggregateFunction.COUNT, AggregateCall.Mode.WEIGHTS, Weight.of(operands), call.at());
    }

    private boolean isNeverNull(Expr value) {
        return value instanceof PathOf || matched.contains(value);
    }

    /** Whether the call counts an element of an optional pattern, and so its matches. */
    private static boolean counts(AggregateCall call, @Nullable Step step) {
        return step instanceof OptionalMatch optional
                && matchedBy(optional.pattern().steps()).contains(call.argument());
    }

    private static List<Expr> matchedBy(List<Step> steps) {
        List<Expr> slots = new ArrayList<>();
        for (Step step : steps) {
            if (step instanceof Step.Match match) {
                slots.addAll(match.vertices());
                match.hops().stream().filter(hop -> hop.repeat() == null).forEach(hop -> slots.addAll(hop.ownSlots()));
            }
        }
        return slots;
    }

    /** Whether a step gives equal rows equal results, and passes on the slots of its input. */
    private static boolean treatsRowsAlike(Step step) {
        return (step instanceof Step.Match
                        || step instanceof OptionalMatch
                        || step instanceof Step.Filter
                        || step instanceof Step.Project
                        || step instanceof Step.Use
                        || step instanceof Step.Unwind)
                && !step.varies();
    }

    private static boolean isCount(AggregateCall call) {
        return call.function() == AggregateFunction.COUNT && call.mode() == AggregateCall.Mode.ALL;
    }
}
