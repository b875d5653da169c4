package dev.pergola.query.bind;

import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.ElementProperty;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.In;
import dev.pergola.query.expr.OnGraph;
import dev.pergola.query.expr.Parameter;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.ValueCheck;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Concat;
import dev.pergola.query.plan.Step;
import dev.pergola.query.syntax.Expression;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A comparison of a query's column with a fixed value, on its way down through grouping, {@code DISTINCT}, windows and
 * set operations to the patterns beneath, where an index may answer it. The condition above the query stays as it is.
 *
 * @param subject the column, in terms of the rows at the place that has been reached
 * @param test makes the condition from that
 */
record Pushdown(Expr subject, UnaryOperator<Expr> test) {
    /** Those that the conditions state, and those that follow from an equality with another column. */
    static List<Pushdown> among(List<Expr> conditions) {
        List<Pushdown> found = new ArrayList<>();
        Map<Expr, List<Expr>> equals = new HashMap<>();
        for (Expr condition : conditions) {
            if (condition instanceof In in && isFixed(in.list())) {
                found.add(new Pushdown(in.operand(), value -> new In(value, in.list(), in.at())));
            } else if (condition instanceof Comparison test && isFixed(test.right())) {
                found.add(new Pushdown(test.left(), value -> new Comparison(value, test.relation(), test.right())));
            } else if (condition instanceof Comparison test && isFixed(test.left())) {
                found.add(new Pushdown(test.right(), value -> new Comparison(test.left(), test.relation(), value)));
            } else if (condition instanceof Comparison test && test.relation() == Expression.Relation.EQUAL) {
                equals.computeIfAbsent(test.left(), key -> new ArrayList<>()).add(unchecked(test.right()));
                equals.computeIfAbsent(test.right(), key -> new ArrayList<>()).add(unchecked(test.left()));
            }
        }
        for (Pushdown stated : List.copyOf(found)) {
            if (RegionOrder.singlesOut(stated.test().apply(stated.subject()))) {
                equals.getOrDefault(stated.subject(), List.of()).forEach(other -> found.add(stated.on(other)));
            }
        }
        found.removeIf(pushdown -> !(pushdown.subject() instanceof Slot));
        return found;
    }

    /** The steps, which give fewer of the rows that fail the comparison. */
    List<Step> into(List<Step> steps) {
        List<Step> changed = new ArrayList<>(steps);
        Expr value = subject;
        for (int i = steps.size() - 1; i >= 0 && value != null; i--) {
            Step step = steps.get(i);
            boolean defines = Expr.slotsOf(List.of(value)).stream()
                    .anyMatch(slot -> step.defines().stream().anyMatch(own -> own.index() == slot.source()));
            if (defines && step instanceof Step.Match pattern) {
                changed.set(
                        i, pattern.and(new Step.Match(List.of(), List.of(), List.of(test.apply(value)), pattern.at())));
            } else if (defines && step instanceof Concat concat && value instanceof Slot) {
                changed.set(i, into(concat, concat.slots().indexOf(value)));
            }
            value = defines ? source(value, step) : before(value, step);
        }
        return changed;
    }

    private Concat into(Concat concat, int column) {
        return new Concat(
                concat.branches().stream()
                        .map(side -> new Branch(
                                on(side.results().get(column)).into(side.steps()), side.outer(), side.results()))
                        .toList(),
                concat.slots());
    }

    /** What a step fills a slot from, if dropping rows by that drops just the same rows after it. */
    private static @Nullable Expr source(Expr value, Step step) {
        Expr source = null;
        if (step instanceof Step.Project project && project.slots().contains(value)) {
            source = project.values().get(project.slots().indexOf(value));
        } else if (step instanceof Step.Aggregate groups && groups.keySlots().contains(value)) {
            source = groups.keys().get(groups.keySlots().indexOf(value));
        }
        return source != null && isPlainRead(source) ? source : null;
    }

    /** The same value before a step that does not define it, if the step lets a filter pass. */
    private static @Nullable Expr before(Expr value, Step step) {
        if (step instanceof Step.Use use && !(value instanceof Slot)) {
            return value instanceof OnGraph moved ? (moved.graph() == use.before() ? moved.operand() : value) : null;
        } else if (step instanceof Step.Rank rank) {
            return rank.keys().subList(0, rank.partitionKeys()).contains(value) ? value : null;
        }
        return step instanceof Step.Page || Branch.dropsSlots(step) ? null : value;
    }

    private Pushdown on(Expr other) {
        return new Pushdown(other, test);
    }

    private static boolean isPlainRead(Expr value) {
        return value instanceof Slot
                || ((value instanceof ElementProperty || value instanceof OnGraph)
                        && isPlainRead(value.operands().get(0)));
    }

    private static boolean isFixed(Expr value) {
        return unchecked(value) instanceof Constant || unchecked(value) instanceof Parameter;
    }

    private static Expr unchecked(Expr value) {
        return value instanceof ValueCheck check ? check.operand() : value;
    }
}
