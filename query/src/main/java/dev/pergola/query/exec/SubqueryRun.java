package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.Weight;
import dev.pergola.query.plan.Step;
import dev.pergola.query.plan.Subquery;
import dev.pergola.query.syntax.Expression.SubqueryKind;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Answers a {@link Subquery} for a whole batch at a time: at once, or a bounded step after another. */
public final class SubqueryRun implements Subquery.Answers {
    /** The calls that {@code EXISTS} waits for the next row's first result before it starts afresh. */
    private static final int PATIENCE = 2;

    private final Subquery subquery;
    private final BranchRun branch;
    private final Meter meter;

    /** How many calls the first result took, which a new pipeline would take again if it has a table to build. */
    private long callsToStart;

    private boolean started;
    private Batch rows = Batch.EMPTY;
    private ValueVector answers = new ValueVector();
    private int lastFound;
    private long callsLeft;

    /** The memory of the lists of this batch. */
    private long listed;

    SubqueryRun(Subquery subquery, Execution run) {
        this.subquery = subquery;
        this.branch = new BranchRun(subquery.planned(), subquery.origin(), run);
        this.meter = run.meter();
        this.started = subquery.planned().steps().stream().noneMatch(Step.Join.class::isInstance);
    }

    public static Subquery.Answers open(Subquery subquery, Execution run) {
        Step.Follow edge = soleEdge(subquery);
        if (edge != null) {
            return new EdgeCounts(edge, subquery.kind() == SubqueryKind.EXISTS, run);
        }
        SubqueryRun answering = new SubqueryRun(subquery, run);
        if (!subquery.planned().outer().isEmpty()) {
            return answering;
        }
        ValueVector answer = new ValueVector();
        answering.append(Batch.ONE_ROW, answer);
        return (batch, into) -> Vectors.repeat(answer.get(0), batch.size(), into);
    }

    /** The subquery's only step, if that is one edge whose matches are only counted. */
    static Step.@Nullable Follow soleEdge(Subquery subquery) {
        List<Step> steps = subquery.planned().steps();
        return !subquery.givesValues()
                        && steps.size() == 1
                        && steps.get(0) instanceof Step.Follow follow
                        && follow.hop().repeat() == null
                ? follow
                : null;
    }

    @Override
    public void append(Batch batch, ValueVector into) {
        begin(batch, into);
        while (!advance()) {
            meter.work(1);
        }
    }

    /** Starts on a batch, whose answers go to an empty vector. */
    void begin(Batch batch, ValueVector into) {
        rows = batch;
        answers = into;
        lastFound = -1;
        callsLeft = Long.MAX_VALUE;
        branch.begin(batch, 0);
        meter.release(listed);
        listed = 0;
        if (subquery.kind() == SubqueryKind.LIST) {
            for (int row = 0; row < batch.size(); row++) {
                into.append(new ArrayList<>());
            }
        } else if (subquery.kind() != SubqueryKind.VALUE) {
            Layout layout = subquery.kind() == SubqueryKind.EXISTS ? Layout.BOOLEANS : Layout.INTEGERS;
            Arrays.fill(into.extend(layout, batch.size()), 0, batch.size(), 0);
        }
    }

    /** Returns true once all rows have their answers. */
    boolean advance() {
        try {
            Batch results = branch.next();
            if (results == null) {
                Vectors.repeat(null, rows.size() - answers.size(), answers);
                if (subquery.planned().outer().isEmpty()) {
                    // Its one answer serves every row.
                    branch.abandon();
                }
                return true;
            } else if (results.size() > 0) {
                take(results, branch.origins(results));
            }
        } catch (RuntimeException e) {
            // A filter may try again with fewer rows.
            branch.abandon();
            throw e;
        }
        callsToStart += started ? 0 : 1;
        // The pipeline cannot be told to leave one row. So once it has spent as much after a row's first result as a
        // fresh start costs, it is dropped, and a new one goes on with the next row.
        if (--callsLeft == 0) {
            branch.abandon();
            branch.begin(rows, lastFound + 1);
            callsLeft = Long.MAX_VALUE;
        }
        return false;
    }

    private void take(Batch results, long[] origins) {
        started = true;
        meter.work(results.size());
        if (subquery.kind() == SubqueryKind.VALUE) {
            takeValues(results, origins);
            return;
        } else if (subquery.kind() == SubqueryKind.LIST) {
            takeItems(results, origins);
            return;
        }
        if (subquery.kind() == SubqueryKind.COUNT) {
            addCounts(results, origins);
            return;
        }
        long[] bits = answers.bits();
        for (int i = 0; i < results.size(); i++) {
            bits[(int) origins[i]] = 1;
        }
        if (origins[results.size() - 1] > lastFound) {
            lastFound = (int) origins[results.size() - 1];
            callsLeft = 1 + callsToStart + (branch.servesSeveralRows() ? PATIENCE : 0);
        }
    }

    private void addCounts(Batch results, long[] origins) {
        List<Slot> weight = subquery.planned().results();
        long[] weights =
                weight.isEmpty() ? null : results.column(weight.get(0).index()).bits();
        long[] counts = answers.bits();
        for (int i = 0; i < results.size(); i++) {
            int row = (int) origins[i];
            counts[row] = Weight.plus(counts[row], weights == null ? 1 : weights[i]);
            if (counts[row] == Weight.TOO_MANY) {
                throw Weight.overflow(subquery.at());
            }
        }
    }

    @SuppressWarnings("unchecked") // The lists are those that begin made.
    private void takeItems(Batch results, long[] origins) {
        ValueVector values = results.column(subquery.planned().results().get(0).index());
        for (int i = 0; i < results.size(); i++) {
            Object item = values.get(i);
            long bytes = Long.BYTES + Values.weigh(item);
            meter.reserve(bytes);
            listed += bytes;
            ((List<@Nullable Object>) Objects.requireNonNull(answers.get((int) origins[i]))).add(item);
        }
    }

    private void takeValues(Batch results, long[] origins) {
        ValueVector values = results.column(subquery.planned().results().get(0).index());
        for (int i = 0; i < results.size(); i++) {
            if (origins[i] < answers.size()) {
                throw subquery.at()
                        .error(
                                ErrorCode.TYPE_ERROR,
                                "A subquery that is a value needs at most one row, but got several. Aggregate them, or add LIMIT 1.");
            }
            Vectors.repeat(null, (int) origins[i] - answers.size(), answers);
            answers.appendRow(values, i);
        }
    }
}
