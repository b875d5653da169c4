package dev.pergola.query.bind;

import dev.pergola.query.aggregate.AggregateCall;
import dev.pergola.query.aggregate.AggregateFunction;
import dev.pergola.query.expr.Coalesce;
import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.OptionalMatch;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Expression;
import dev.pergola.storage.model.IndexDefinition;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a subquery over tables that is tied to the outer row only by equalities, none of which an index answers.
 * Instead of reading its tables for each row, it groups them once by their side of the equalities, and is joined.
 */
final class Decorrelation {
    private final Binding binding;
    private final Branch branch;
    private final List<Step> rows = new ArrayList<>();
    private final List<Expr> innerKeys = new ArrayList<>();
    private final List<Expr> outerKeys = new ArrayList<>();

    private Decorrelation(Branch branch, Binding binding) {
        this.branch = branch;
        this.binding = binding;
    }

    /** The branch for {@code EXISTS}, which needs only the distinct keys. */
    static Branch ofExistence(Branch branch, Binding binding) {
        Decorrelation rewrite = new Decorrelation(branch, binding);
        return rewrite.untie(branch.steps())
                ? new Branch(rewrite.joined(List.of(), List.of()), branch.outer(), branch.results())
                : branch;
    }

    /** A branch that aggregates all its rows. Where no group fits, it still gives the aggregates of no rows. */
    static Branch ofAggregate(Branch branch, Binding binding) {
        List<Step> steps = branch.steps();
        int position =
                (int) steps.stream().takeWhile(step -> !Branch.dropsSlots(step)).count();
        Decorrelation rewrite = new Decorrelation(branch, binding);
        if (position == steps.size()
                || !(steps.get(position) instanceof Step.Aggregate aggregate)
                || !aggregate.keys().isEmpty()
                || !rewrite.isInner(aggregate)
                || !new Branch(steps.subList(position + 1, steps.size()), List.of(), List.of()).takesBatches()
                || !rewrite.untie(steps.subList(0, position))) {
            return branch;
        }
        List<Slot> found = new ArrayList<>();
        List<Expr> values = new ArrayList<>();
        for (AggregateCall call : aggregate.calls()) {
            Slot slot = binding.slot(call.toString());
            found.add(slot);
            values.add(new Coalesce(List.of(slot, new Constant(ofNoRows(call.function())))));
        }
        List<Step> changed = new ArrayList<>();
        Branch group = new Branch(rewrite.joined(found, aggregate.calls()), branch.outer(), List.of());
        changed.add(new OptionalMatch(group, binding.slot("row")));
        changed.add(new Step.Project(aggregate.resultSlots(), values));
        changed.addAll(steps.subList(position + 1, steps.size()));
        return new Branch(changed, branch.outer(), branch.results());
    }

    private static @Nullable Object ofNoRows(AggregateFunction function) {
        return function == AggregateFunction.COUNT
                ? (Object) 0L
                : function == AggregateFunction.COLLECT_LIST ? List.of() : null;
    }

    /** Takes the equalities out of the steps, and says whether the rewrite is possible and pays. */
    private boolean untie(List<Step> steps) {
        if (binding.graph() != Binding.TABLES || !new Branch(steps, List.of(), List.of()).takesBatches()) {
            return false;
        }
        for (Step step : steps) {
            rows.add(
                    step instanceof Step.Match pattern
                            ? new Step.Match(pattern.vertices(), pattern.hops(), untied(pattern), pattern.at())
                            : step);
        }
        return !innerKeys.isEmpty()
                && rows.stream().allMatch(step -> isInner(step) && !(step instanceof Step.Use))
                && innerKeys.stream().noneMatch(this::isIndexed);
    }

    private List<Expr> untied(Step.Match pattern) {
        List<Expr> kept = new ArrayList<>();
        for (Expr condition : pattern.conditions()) {
            if (!(RegionOrder.isEquality(condition) && (addKey(condition, 0) || addKey(condition, 1)))) {
                kept.add(condition);
            }
        }
        return kept;
    }

    private boolean addKey(Expr equality, int side) {
        Expr inner = equality.operands().get(side);
        Expr outer = equality.operands().get(1 - side);
        Set<Slot> read = Expr.slotsOf(List.of(outer));
        boolean ties = !equality.varies()
                && !read.isEmpty()
                && branch.outer().containsAll(read)
                && Collections.disjoint(branch.outer(), Expr.slotsOf(List.of(inner)));
        if (ties) {
            innerKeys.add(inner);
            outerKeys.add(outer);
        }
        return ties;
    }

    private boolean isInner(Step step) {
        return !step.varies() && Collections.disjoint(branch.outer(), Expr.slotsOf(step.reads()));
    }

    private boolean isIndexed(Expr key) {
        return key instanceof ElementProperty column
                && binding.names.schema().indexes().stream()
                        .anyMatch(index -> index.state() == IndexDefinition.State.READY
                                && (index.properties().getInt(0) == column.property() || isFixedBefore(index, column)));
    }

    /** Whether the column is in the index, and some condition reads its first column. */
    private boolean isFixedBefore(IndexDefinition index, ElementProperty column) {
        return index.properties().contains(column.property())
                && rows.stream()
                        .flatMap(step -> step.reads().stream())
                        .filter(RegionOrder::singlesOut)
                        .flatMap(condition -> condition.operands().stream())
                        .anyMatch(side -> side instanceof ElementProperty first
                                && first.property() == index.properties().getInt(0));
    }

    private List<Step> joined(List<Slot> results, List<AggregateCall> calls) {
        List<Slot> keys =
                innerKeys.stream().map(key -> binding.slot(key.toString())).toList();
        rows.add(new Step.Aggregate(keys, innerKeys, results, calls));
        List<Expr> equalities = IntStream.range(0, keys.size())
                .<Expr>mapToObj(i -> new Comparison(keys.get(i), Expression.Relation.EQUAL, outerKeys.get(i)))
                .toList();
        return List.of(new Step.Join(rows, List.copyOf(keys), outerKeys, List.of()), Step.Filter.of(equalities));
    }
}
