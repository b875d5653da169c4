package dev.pergola.query.plan;

import dev.pergola.query.aggregate.AggregateCall;
import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.Weight;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Puts a plan's first scan, and the steps from it up to an aggregate or a sort, into a {@link Step.Parallel}. */
final class Parallelism {
    /** About a millisecond. */
    private static final double WORTH_SPLITTING = 200_000;

    private Parallelism() {}

    static List<Step> split(List<Step> steps, Statistics statistics) {
        if (!steps.isEmpty() && steps.get(0) instanceof Step.Use use) {
            return Stream.concat(Stream.of(use), split(steps.subList(1, steps.size()), statistics).stream())
                    .toList();
        } else if (statistics.estimates().cost() < WORTH_SPLITTING
                || steps.isEmpty()
                || !(steps.get(0) instanceof Step.Scan)) {
            return steps;
        }
        int end = 1;
        while (end < steps.size() && runsOnAnyRows(steps.get(end))) {
            end++;
        }
        List<Step> lane = steps.subList(0, end);
        List<Step> split = new ArrayList<>();
        Step last = end < steps.size() ? steps.get(end) : null;
        if (last instanceof Step.Sort sort) {
            split.add(new Step.Parallel(lane, List.copyOf(sort.kept()), sort.kept(), false, statistics.newSlot("row")));
            split.add(sort);
        } else if (last instanceof Step.Aggregate aggregate
                && aggregate.reads().stream().noneMatch(Parallelism::needsOneLane)) {
            splitAt(aggregate, lane, statistics, split);
        } else {
            return steps;
        }
        split.addAll(steps.subList(end + 1, steps.size()));
        return List.copyOf(split);
    }

    /** The lanes compute the aggregate's keys and arguments. If it is one count, they add up its weights as well. */
    private static void splitAt(Step.Aggregate aggregate, List<Step> lane, Statistics statistics, List<Step> split) {
        Map<Expr, Slot> columns = new LinkedHashMap<>();
        UnaryOperator<Expr> column = value ->
                value instanceof Constant ? value : columns.computeIfAbsent(value, key -> statistics.newSlot("" + key));
        List<Expr> keys = aggregate.keys().stream().map(column).toList();
        List<AggregateCall> calls = new ArrayList<>();
        boolean summed = keys.isEmpty() && aggregate.calls().size() == 1;
        for (AggregateCall call : aggregate.calls()) {
            if (summed && call.function() == AggregateFunction.COUNT && call.mode() != AggregateCall.Mode.DISTINCT) {
                Expr weight =
                        call.mode() == AggregateCall.Mode.ALL ? new Weight.Presence(call.argument()) : call.argument();
                calls.add(new AggregateCall(
                        call.function(), AggregateCall.Mode.WEIGHTS, column.apply(weight), call.at()));
            } else {
                summed = false;
                calls.add(new AggregateCall(
                        call.function(), call.mode(), column.apply(call.argument()), call.setting(), call.at()));
            }
        }
        split.add(new Step.Parallel(
                lane, List.copyOf(columns.keySet()), List.copyOf(columns.values()), summed, statistics.newSlot("row")));
        split.add(new Step.Aggregate(aggregate.keySlots(), keys, aggregate.resultSlots(), calls));
    }

    /** Whether a step's rows for one row do not depend on the others, and it builds no table that lanes would repeat. */
    private static boolean runsOnAnyRows(Step step) {
        if (step instanceof CountMatches || step instanceof OptionalMatch) {
            return ((Step.Nesting) step)
                    .branches().stream()
                            .flatMap(branch -> branch.steps().stream())
                            .allMatch(Parallelism::runsOnAnyRows);
        } else if (step.reads().stream().anyMatch(Parallelism::needsOneLane)) {
            return false;
        }
        return step instanceof Step.Follow
                || step instanceof Step.Filter
                || step instanceof Step.Project
                || step instanceof Step.Weigh
                || step instanceof Step.Intersect
                || step instanceof Step.Seek
                || step instanceof Step.Scan
                || step instanceof Step.Unwind;
    }

    /** A subquery that may have to spill, which lanes cannot, or that draws one random answer for all rows. */
    private static boolean needsOneLane(Expr expression) {
        return expression instanceof Subquery subquery
                ? subquery.nests()
                        || (subquery.varies() && subquery.operands().isEmpty())
                        || !subquery.planned().steps().stream().allMatch(Parallelism::runsOnAnyRows)
                : expression.operands().stream().anyMatch(Parallelism::needsOneLane);
    }
}
