package dev.pergola.query.plan;

import dev.pergola.query.expr.Slot;
import dev.pergola.storage.access.GraphReader;
import java.util.ArrayList;
import java.util.List;

/** Turns the binder's steps into steps that can run. */
public final class Planner {
    /** The steps, and what they rest on. */
    public record Planned(List<Step> steps, Premises premises) {}

    private Planner() {}

    public static Planned plan(List<Step> bound, List<Subquery> subqueries, List<Slot> columns, GraphReader graph) {
        Statistics statistics = new Statistics(graph, bound, columns);
        List<Step> steps = plan(bound, true, statistics);
        subqueries.forEach(subquery -> subquery.plan((inner, single) -> plan(inner, single, statistics)));
        return new Planned(Pruning.prune(steps, columns), statistics.premises());
    }

    private static List<Step> plan(List<Step> bound, boolean oneRow, Statistics statistics) {
        List<Step> steps = new ArrayList<>();
        for (Step step : bound) {
            if (step instanceof Step.Match pattern) {
                List<Step> matching = PatternPlanner.plan(pattern, oneRow, statistics);
                oneRow &= matching.stream().allMatch(PatternPlanner::keepsOneRow);
                steps.addAll(matching);
            } else if (step instanceof Step.Aggregate aggregate) {
                oneRow |= aggregate.keys().isEmpty();
                CountShortcut.append(steps, aggregate);
            } else if (step instanceof Step.Nesting nesting) {
                steps.add(nesting.planned((inner, single) -> plan(inner, single, statistics), oneRow));
                oneRow = false;
            } else {
                oneRow &= PatternPlanner.keepsOneRow(step);
                steps.add(step);
            }
            if (step instanceof Step.Write) {
                statistics.passWrite();
            }
        }
        return steps;
    }
}
