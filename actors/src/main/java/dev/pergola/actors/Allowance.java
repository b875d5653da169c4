package dev.pergola.actors;

import dev.pergola.query.QueryEngine;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Counters;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.budget.OverBudget;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.graph.Transaction;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is left of a ceiling that the statements of one call share: its time, and the work that adds up. */
final class Allowance {
    private static final List<Limit> WORK = List.of(Limit.EXPANDED_EDGES, Limit.VISITED_VERTICES, Limit.PATHS);

    private final Budget asked;
    private final Budget ceiling;
    private final long startedAt = System.nanoTime();

    /** The work up to and with each position. A transaction that is tried again replaces its entries. */
    private final NavigableMap<Integer, long[]> spent = new TreeMap<>(Map.of(-1, new long[WORK.size()]));

    /** Of the statement that began last. */
    private Budget granted;

    Allowance(Budget asked, Budget ceiling) {
        this.asked = asked;
        this.granted = asked;
        this.ceiling = ceiling;
    }

    /** The budget of a statement that starts now. Throws if the time is up. */
    Budget budgetAt(int position) {
        long millis = ceiling.timeoutMs() - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startedAt);
        if (millis < 1) {
            throw exceeded(Limit.TIMEOUT);
        }
        Budget budget = atMost(asked, Limit.TIMEOUT, millis);
        long[] before = spentBefore(position);
        for (int i = 0; i < before.length; i++) {
            budget = atMost(budget, WORK.get(i), ceiling.get(WORK.get(i)) - before[i]);
        }
        granted = position == 0 ? asked : budget;
        return budget;
    }

    /** The same task, made anew for what is left whenever it begins, and charged when it ends. */
    Task charged(int position, Task task, Function<Budget, Task> within) {
        return new Task() {
            @Override
            public boolean writes() {
                return task.writes();
            }

            @Override
            public TaskRun begin(QueryEngine engine, GraphReader graph, @Nullable Transaction transaction) {
                return new ForwardingRun(within.apply(budgetAt(position)).begin(engine, graph, transaction)) {
                    @Override
                    public Step advance(long nanos) {
                        Step step = super.advance(nanos);
                        if (step instanceof Output output && output.outcome() != null) {
                            charge(position, output.outcome().counters());
                        }
                        return step;
                    }
                };
            }
        };
    }

    /** What to add to an error, whose limit may be lower than the one that was asked for. */
    String remarkOn(CodedException error) {
        boolean lowered = error instanceof OverBudget over && granted.get(over.limit()) < asked.get(over.limit());
        return lowered ? " The statements of one text share the ceiling, and those before it have used a part." : "";
    }

    private long[] spentBefore(int position) {
        return Objects.requireNonNull(spent.lowerEntry(position)).getValue();
    }

    /** A budget cannot be 0, so a statement that had nothing left is caught only here. */
    private void charge(int position, Counters used) {
        long[] total = {used.expandedEdges(), used.visitedVertices(), used.paths()};
        long[] before = spentBefore(position);
        for (int i = 0; i < total.length; i++) {
            total[i] += before[i];
            if (total[i] > ceiling.get(WORK.get(i))) {
                throw exceeded(WORK.get(i));
            }
        }
        spent.put(position, total);
    }

    private Budget atMost(Budget budget, Limit limit, long left) {
        return ceiling.get(limit) == Budget.UNLIMITED || left >= budget.get(limit)
                ? budget
                : budget.with(limit, Math.max(1, left));
    }

    private CodedException exceeded(Limit limit) {
        return new CodedException(
                limit.errorCode(),
                "The statements together need more than " + ceiling.get(limit) + " " + limit.unit()
                        + ", which is the ceiling on " + limit.key() + ". Send fewer at once.");
    }
}
