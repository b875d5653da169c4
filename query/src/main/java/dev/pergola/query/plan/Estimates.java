package dev.pergola.query.plan;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.procedure.Searches;
import dev.pergola.storage.access.GraphReader;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The rows that the planner expects of each step, and the cost of all patterns together. */
public final class Estimates {
    /** The length that a list is taken to have if only the run shows it. */
    static final double UNKNOWN_ROWS = 100;

    private static final double ROWS_PER_GROUP = 10;

    private final Map<Object, Double> byName = new HashMap<>();
    private final IdentityHashMap<Step, Double> byStep = new IdentityHashMap<>();
    private final Map<Integer, Integer> vertexLabels = new HashMap<>();
    private double cost;
    private boolean guessed;

    Estimates() {}

    public double cost() {
        return cost;
    }

    /** Whether some estimate rests on a fixed guess, since the statistics said nothing about it. */
    boolean guessed() {
        return guessed;
    }

    void noteLabel(int vertex, int label) {
        vertexLabels.put(vertex, label);
    }

    /** A label that the plan asks of a vertex, or any label. */
    int labelOf(Slot vertex) {
        return vertexLabels.getOrDefault(vertex.index(), GraphReader.ANY_LABEL);
    }

    void noteGuess() {
        guessed = true;
    }

    void addCost(double amount) {
        cost += amount;
    }

    void put(Step step, double rows) {
        Object name = nameOf(step);
        if (name == null) {
            byStep.put(step, rows);
        } else {
            byName.put(name, rows);
        }
    }

    /** The rows that a step gives when it is given so many. */
    double after(Step step, double rows) {
        Object name = nameOf(step);
        Double known = name == null ? byStep.get(step) : byName.get(name);
        Searches search = step instanceof CallStep call ? call.search() : null;
        if (known != null) {
            return known;
        } else if (search != null) {
            return Math.min(Flow.MAX_ROWS, rows * search.expectedRows());
        } else if (step instanceof Step.Unwind unwind) {
            boolean constant = unwind.list() instanceof Constant list && list.value() instanceof List<?>;
            double items = constant ? ((List<?>) Objects.requireNonNull(valueOf(unwind.list()))).size() : UNKNOWN_ROWS;
            return Math.min(Flow.MAX_ROWS, rows * items);
        } else if (step instanceof Step.Aggregate aggregate) {
            return aggregate.keys().isEmpty() ? 1 : Math.max(1, rows / ROWS_PER_GROUP);
        } else if (step instanceof Step.Page page && valueOf(page.limit()) instanceof Long limit) {
            return Math.min(rows, limit.doubleValue());
        } else if (step instanceof Step.Nesting nesting) {
            return Math.max(
                    nesting.branches().isEmpty() ? UNKNOWN_ROWS : rows,
                    nesting.branches().stream()
                            .mapToDouble(branch -> after(branch.steps(), rows))
                            .sum());
        }
        return step instanceof Step.Parallel parallel && !parallel.summed() ? after(parallel.steps(), rows) : rows;
    }

    private double after(List<Step> steps, double given) {
        double rows = given;
        for (Step step : steps) {
            rows = after(step, rows);
        }
        return rows;
    }

    private static @Nullable Object valueOf(@Nullable Expr expression) {
        return expression instanceof Constant constant ? constant.value() : null;
    }

    /** What stays the same about a step that later passes replace. */
    private static @Nullable Object nameOf(Step step) {
        if (step instanceof Step.Follow follow) {
            return List.of(follow.hop().ownSlots().get(0), follow.into());
        } else if (step instanceof Step.Intersect intersect) {
            return List.of(intersect.second().edges().edge(), true);
        } else if (step instanceof Step.Join join) {
            return join.defines().stream().limit(1).toList();
        } else if (step instanceof Step.SeekEdges seek) {
            return seek.origin();
        }
        return step instanceof CountMatches count ? count.origin() : null;
    }
}
