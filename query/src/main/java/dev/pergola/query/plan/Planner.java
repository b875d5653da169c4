package dev.pergola.query.plan;

import dev.pergola.query.expr.Slot;
import dev.pergola.storage.access.GraphReader;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns the binder's steps into steps that can run. */
public final class Planner {
    /** The steps, what they rest on in each graph, and what is expected of them. */
    public record Planned(List<Step> steps, List<Premises> premises, Estimates estimates) {}

    private Statistics statistics;
    private final List<Step> bound;
    private final List<Step> steps = new ArrayList<>();

    /** The weights that the rows have taken on since the last aggregate. */
    private final List<Counting.Factor> factors = new ArrayList<>();

    private @Nullable Counting counting;
    private Flow flow;

    private Planner(List<Step> bound, Flow flow, Statistics statistics) {
        this.bound = bound;
        this.flow = flow;
        this.statistics = statistics;
    }

    /** The binder has used the slots below {@code slotCount}, and lists each subquery after those within it. */
    public static Planned plan(
            List<Step> bound, List<Subquery> subqueries, List<Slot> columns, int slotCount, List<GraphReader> graphs) {
        Statistics statistics = Statistics.of(graphs, bound, slotCount);
        List<Step> steps = new Planner(bound, Flow.ONE_ROW, statistics).run();
        // Outer ones first: a vertex must have its scan before an inner pattern asks further labels of it.
        for (int i = subqueries.size() - 1; i >= 0; i--) {
            Statistics own = statistics.on(subqueries.get(i).graph());
            subqueries.get(i).plan(planning(Estimates.UNKNOWN_ROWS, own), own);
        }
        steps = IndexOrder.spareSort(steps, graphs.get(0).schema(), statistics.estimates());
        steps = Parallelism.split(Pruning.prune(steps, columns), statistics);
        return new Planned(steps, statistics.premises(), statistics.estimates());
    }

    /** Whether a step that is given one row yields no more than one. */
    static boolean keepsOneRow(Step step) {
        if (step instanceof Step.Follow follow) {
            return follow.into() && follow.endsOnly();
        } else if (step instanceof Step.Seek seek) {
            return seek.lookup().unique();
        }
        return step instanceof CountMatches
                || !(step instanceof Step.Scan
                        || step instanceof Step.SeekEdges
                        || step instanceof Step.Join
                        || step instanceof Step.Unwind
                        || step instanceof Step.Nesting);
    }

    private static Branch.Planning planning(double rows, Statistics statistics) {
        return (inner, single) -> new Planner(inner, single ? Flow.ONE_ROW : Flow.of(rows), statistics).run();
    }

    private List<Step> run() {
        for (int i = 0; i < bound.size(); i++) {
            Step step = bound.get(i);
            if (counting == null && (step instanceof Step.Match || step instanceof OptionalMatch)) {
                counting = Counting.after(bound, i);
            }
            if (step instanceof Step.Match pattern) {
                match(pattern, counting == null ? new BitSet() : counting.unread(i));
            } else if (step instanceof OptionalMatch optional && counting != null && counting.isOnlyCounted(i)) {
                count(optional);
            } else if (step instanceof Step.Use use) {
                statistics = statistics.on(use.graph());
                steps.add(use);
            } else if (step instanceof Step.Join join) {
                join(join);
            } else if (step instanceof Step.Aggregate aggregate) {
                add(counting == null ? aggregate : counting.weighted(factors));
                flow = flow.single() || aggregate.keys().isEmpty() ? Flow.ONE_ROW : Flow.of(flow.rows());
                counting = null;
                factors.clear();
            } else {
                add(
                        step instanceof Step.Nesting nesting
                                ? nesting.planned(planning(flow.rows(), statistics), flow.single())
                                : step);
            }
            if (step instanceof Step.Write) {
                statistics.passWrite();
            }
        }
        return steps;
    }

    private void match(Step.Match pattern, BitSet unread) {
        PatternPlanner.Planned planned = PatternPlanner.plan(pattern, unread, flow, statistics);
        steps.addAll(planned.steps());
        planned.weights().forEach(weight -> factors.add(new Counting.Factor(weight, null)));
        statistics.estimates().addCost(planned.order().score());
        flow = planned.order().flow();
    }

    private void count(OptionalMatch optional) {
        Slot weight = statistics.newSlot("optional_matches");
        Branch matches = Counting.weighed(
                optional.pattern(), counted -> new Planner(counted, flow, statistics).run(), statistics);
        Step step = new CountMatches(List.of(matches), optional.origin(), CountMatches.Form.OPTIONAL, null, 0, weight);
        statistics.estimates().put(step, flow.rows());
        steps.add(step);
        factors.add(new Counting.Factor(weight, optional));
    }

    /** A join that the binder has chosen. One with keys is taken to meet each row of its smaller side once. */
    private void join(Step.Join join) {
        Planner build = new Planner(join.build(), Flow.ONE_ROW, statistics);
        Step planned = new Step.Join(build.run(), join.buildKeys(), join.probeKeys(), List.of());
        double built = build.flow.rows();
        statistics
                .estimates()
                .put(planned, join.buildKeys().isEmpty() ? flow.rows() * built : Math.min(flow.rows(), built));
        add(planned);
    }

    private void add(Step step) {
        steps.add(step);
        flow = flow.then(statistics.estimates().after(step, flow.rows()), keepsOneRow(step));
    }
}
