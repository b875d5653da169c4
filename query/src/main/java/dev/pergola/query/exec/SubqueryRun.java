package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.plan.Branch;
import dev.pergola.query.plan.Step;
import dev.pergola.query.plan.Subquery;
import dev.pergola.query.syntax.Expression.SubqueryKind;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.Arrays;

/** Answers a {@link Subquery} for a whole batch at a time. */
public final class SubqueryRun implements Subquery.Answers {
    private final Subquery subquery;
    private final BranchRun branch;
    private final Meter meter;

    /** How many calls the first result took, which a new pipeline would take again if it has a table to build. */
    private long callsToStart;

    private boolean started;

    private SubqueryRun(Subquery subquery, Execution run) {
        this.subquery = subquery;
        this.branch = new BranchRun(subquery.planned(), subquery.origin(), run);
        this.meter = run.meter();
        this.started = subquery.planned().steps().stream().noneMatch(Step.Join.class::isInstance);
    }

    public static Subquery.Answers open(Subquery subquery, Execution run) {
        Branch steps = subquery.planned();
        if (subquery.kind() != SubqueryKind.VALUE
                && steps.steps().size() == 1
                && steps.steps().get(0) instanceof Step.Follow follow
                && follow.hop().repeat() == null) {
            return new EdgeCounts(follow, subquery.kind() == SubqueryKind.EXISTS, run);
        }
        SubqueryRun answers = new SubqueryRun(subquery, run);
        if (!steps.outer().isEmpty()) {
            return answers;
        }
        ValueVector answer = new ValueVector();
        answers.append(Batch.ONE_ROW, answer);
        answers.branch.abandon();
        return (rows, into) -> Vectors.repeat(answer.get(0), rows.size(), into);
    }

    @Override
    public void append(Batch rows, ValueVector into) {
        branch.begin(rows, 0);
        try {
            switch (subquery.kind()) {
                case EXISTS -> exists(rows, zeros(Layout.BOOLEANS, rows.size(), into));
                case COUNT -> count(zeros(Layout.INTEGERS, rows.size(), into));
                case VALUE -> value(rows.size(), into);
            }
        } catch (RuntimeException e) {
            // A filter may try again with fewer rows.
            branch.abandon();
            throw e;
        }
    }

    /**
     * The pipeline cannot be told to leave one row. So once it has spent as much after a row's first result as a fresh
     * start costs, it is dropped, and a new one goes on with the next row.
     */
    private void exists(Batch rows, long[] truth) {
        int lastFound = -1;
        long callsLeft = Long.MAX_VALUE;
        for (Batch results = branch.next(); results != null; results = branch.next()) {
            callsToStart += started ? 0 : 1;
            if (results.size() > 0) {
                started = true;
                long[] origins = branch.origins(results);
                for (int i = 0; i < results.size(); i++) {
                    truth[(int) origins[i]] = 1;
                }
                if (origins[results.size() - 1] > lastFound) {
                    lastFound = (int) origins[results.size() - 1];
                    callsLeft = 1 + callsToStart + (branch.servesRowsAfter(lastFound) ? 2 : 0);
                }
            }
            if (--callsLeft == 0) {
                branch.abandon();
                branch.begin(rows, lastFound + 1);
                callsLeft = Long.MAX_VALUE;
            }
        }
    }

    private void count(long[] counts) {
        for (Batch results = branch.next(); results != null; results = branch.next()) {
            if (results.size() > 0) {
                long[] origins = branch.origins(results);
                for (int i = 0; i < results.size(); i++) {
                    counts[(int) origins[i]]++;
                }
                meter.work(results.size());
            }
        }
    }

    private void value(int size, ValueVector into) {
        int slot = subquery.planned().results().get(0).index();
        for (Batch results = branch.next(); results != null; results = branch.next()) {
            long[] origins = results.size() == 0 ? new long[0] : branch.origins(results);
            for (int i = 0; i < results.size(); i++) {
                if (origins[i] < into.size()) {
                    throw subquery.at()
                            .error(
                                    ErrorCode.TYPE_ERROR,
                                    "VALUE needs at most one row, but got several. Aggregate them, or add LIMIT 1.");
                }
                Vectors.repeat(null, (int) origins[i] - into.size(), into);
                into.appendRow(results.column(slot), i);
            }
        }
        Vectors.repeat(null, size - into.size(), into);
    }

    private static long[] zeros(Layout layout, int count, ValueVector into) {
        long[] bits = into.extend(layout, count);
        Arrays.fill(bits, 0, count, 0);
        return bits;
    }
}
