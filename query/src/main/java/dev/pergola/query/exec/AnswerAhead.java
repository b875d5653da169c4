package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.AnyOf;
import dev.pergola.query.expr.Arithmetic;
import dev.pergola.query.expr.Comparison;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.In;
import dev.pergola.query.expr.IsNull;
import dev.pergola.query.expr.Logical;
import dev.pergola.query.expr.Not;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.Truth;
import dev.pergola.query.expr.ValueCheck;
import dev.pergola.query.plan.Step;
import dev.pergola.query.plan.Subquery;
import dev.pergola.query.syntax.Expression.SubqueryKind;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Answers a subquery before the step that reads it. An expression cannot yield, but an operator can, so a long subquery
 * here does not keep its thread. The answers go on in the subquery's own slot. If it fails on a value they are left out,
 * and the step meets the error itself, unless its expression excludes that row.
 */
final class AnswerAhead implements Operator {
    private static final int BYTES_PER_REMEMBERED = 64;

    /** The remembered answers may take at most this part of the query's memory. */
    private static final int MEMORY_SHARE = 32;

    private static final long UNKNOWN = -1;

    private final Subquery subquery;
    private final SubqueryRun answering;
    private final Operator input;
    private final Meter meter;
    private final Batch output = new Batch();
    private final ValueVector fresh = new ValueVector();
    private final ValueVector answers = new ValueVector();

    /** For a subquery that reads one vertex: the answers so far, and the rows of this batch that had none. */
    private final Long2LongOpenHashMap remembered = new Long2LongOpenHashMap();

    private final IntArrayList asked = new IntArrayList();
    private long @Nullable [] vertices;
    private long lastVertex;
    private boolean repeats;

    private @Nullable Batch rows;

    private AnswerAhead(Subquery subquery, Operator input, Execution run) {
        this.subquery = subquery;
        this.answering = new SubqueryRun(subquery, run);
        this.input = input;
        this.meter = run.meter();
        remembered.defaultReturnValue(UNKNOWN);
    }

    /** The input, with the answers of the subqueries that an expression needs for every row. */
    static Operator of(Expr expression, Operator input, Execution run) {
        if (expression instanceof Subquery subquery) {
            return SubqueryRun.soleEdge(subquery) == null ? new AnswerAhead(subquery, input, run) : input;
        } else if (expression instanceof Logical logical) {
            return of(logical.operands().get(0), input, run);
        } else if (expression instanceof Comparison test) {
            return of(test.right(), of(test.left(), input, run), run);
        }
        boolean needsAll = expression instanceof Not
                || expression instanceof Truth
                || expression instanceof In
                || expression instanceof AnyOf
                || expression instanceof ValueCheck
                || expression instanceof IsNull
                || expression instanceof Arithmetic;
        return needsAll ? of(expression.operands(), input, run) : input;
    }

    static Operator of(List<Expr> expressions, Operator input, Execution run) {
        Operator last = input;
        for (int i = 0; i < expressions.size(); i++) {
            last = of(expressions.get(i), last, run);
        }
        return last;
    }

    /** A filter is cut before each condition with a subquery, which so gets only the rows that have passed so far. */
    static Operator filter(Step.Filter filter, Operator input, Execution run) {
        List<Expr> conditions = filter.conditions();
        Operator last = input;
        int from = 0;
        for (int i = 0; i < conditions.size(); i++) {
            if (of(conditions.get(i), last, run) != last) {
                last = i == from
                        ? last
                        : new FilterRows(new Step.Filter(conditions.subList(from, i), true, List.of()), last, run);
                last = of(conditions.get(i), last, run);
                from = i;
            }
        }
        return new FilterRows(
                from == 0
                        ? filter
                        : new Step.Filter(
                                conditions.subList(from, conditions.size()), filter.early(), filter.recheck()),
                last,
                run);
    }

    @Override
    public @Nullable Batch next() {
        Batch given = rows;
        if (given == null) {
            given = input.next();
            if (given == null || given.size() == 0) {
                return given;
            }
            rows = given;
            begin(given);
        }
        try {
            if (!answering.advance()) {
                return Batch.EMPTY;
            }
        } catch (CodedException e) {
            if (!Execution.liesInValues(e)) {
                throw e;
            }
            rows = null;
            fresh.clear();
            return given;
        }
        rows = null;
        output.reset(given, null, given.size()).put(subquery.origin().index(), answersFor(given.size()));
        return output;
    }

    private void begin(Batch batch) {
        if (subquery.planned().outer().isEmpty()) {
            if (fresh.size() == 0) {
                answering.begin(Batch.ONE_ROW, fresh);
            }
            return;
        }
        long[] keys = repeatedVertices(batch);
        vertices = keys;
        asked.clear();
        for (int row = 0; keys != null && row < batch.size(); row++) {
            if (!remembered.containsKey(keys[row])) {
                asked.add(row);
            }
        }
        fresh.clear();
        answering.begin(keys == null ? batch : new Batch().reset(batch, asked.elements(), asked.size()), fresh);
    }

    /** The vertices that alone decide the answers, once they have been seen not to ascend as those of a scan do. */
    private long @Nullable [] repeatedVertices(Batch batch) {
        List<Slot> outer = subquery.planned().outer();
        ValueVector column = batch.column(outer.get(0).index());
        if (outer.size() > 1
                || column.layout() != Layout.VERTICES
                || column.mayHaveNulls()
                || subquery.givesValues()
                || subquery.varies()) {
            return null;
        }
        for (int row = 0; !repeats && row < batch.size(); row++) {
            repeats = column.bits()[row] <= lastVertex;
            lastVertex = column.bits()[row];
        }
        return repeats ? column.bits() : null;
    }

    private ValueVector answersFor(int size) {
        long[] keys = vertices;
        answers.clear();
        if (subquery.planned().outer().isEmpty()) {
            Vectors.repeat(fresh.get(0), size, answers);
            return answers;
        } else if (keys == null) {
            return fresh;
        }
        long[] bits = answers.extend(subquery.kind() == SubqueryKind.EXISTS ? Layout.BOOLEANS : Layout.INTEGERS, size);
        long most = meter.memoryLimit() / MEMORY_SHARE / BYTES_PER_REMEMBERED;
        int next = 0;
        for (int row = 0; row < size; row++) {
            if (next == asked.size() || asked.getInt(next) != row) {
                bits[row] = remembered.get(keys[row]);
                continue;
            }
            bits[row] = fresh.bits()[next++];
            if (remembered.size() < most && remembered.put(keys[row], bits[row]) == UNKNOWN) {
                meter.reserve(BYTES_PER_REMEMBERED);
            }
        }
        return answers;
    }
}
