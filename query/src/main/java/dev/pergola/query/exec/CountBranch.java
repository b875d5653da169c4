package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.expr.Weight;
import dev.pergola.query.plan.CountMatches;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs {@link CountMatches}. Only the rows whose vertices are new to it go through the branches. */
final class CountBranch implements Operator {
    /** A remembered number is a count plus one, TOO_MANY, or while the count is under way its place here less one. */
    private static final long FIRST_PENDING = -1;

    private record Way(BranchRun branch, Expr weightOfMatch) {}

    private final CountMatches step;
    private final Operator input;
    private final Execution run;
    private final List<Way> ways;
    private final Evaluator evaluator;
    private final Batch asked = new Batch();
    private final WeighedRows output;
    private @Nullable VertexCounts known;

    private @Nullable Batch rows;
    private int way;
    private int[] askedRows = IntArrays.EMPTY_ARRAY;

    /** For each row that went into the branch, its matches so far. */
    private long[] sums = LongArrays.EMPTY_ARRAY;

    /** For each row, its remembered number. */
    private long[] numbers = LongArrays.EMPTY_ARRAY;

    CountBranch(CountMatches step, Operator input, Execution run) {
        this.step = step;
        this.input = input;
        this.run = run;
        this.ways = step.branches().stream()
                .map(branch -> new Way(new BranchRun(branch, step.origin(), run), Weight.of(branch.results())))
                .toList();
        this.evaluator = new Evaluator(run);
        this.output = new WeighedRows(step.weight(), step.form() == CountMatches.Form.OPTIONAL);
    }

    @Override
    public @Nullable Batch next() {
        Batch current = rows;
        if (current == null) {
            current = input.next();
            if (current == null || current.size() == 0) {
                return current;
            }
            begin(current);
        }
        Batch matches = ways.get(way).branch().next();
        if (matches == null && ++way == ways.size()) {
            rows = null;
            return weighed(current);
        } else if (matches != null && matches.size() > 0) {
            add(matches);
        }
        return Batch.EMPTY;
    }

    private void begin(Batch batch) {
        rows = batch;
        Batch unknown = step.form() == CountMatches.Form.REMEMBERED ? pickUnknown(batch) : batch;
        sums = LongArrays.grow(sums, unknown.size(), 0);
        Arrays.fill(sums, 0, unknown.size(), 0);
        ways.forEach(each -> each.branch().begin(unknown, 0));
        way = 0;
        run.meter().visitVertices(step.depth() > 0 ? unknown.size() : 0);
    }

    private Batch pickUnknown(Batch batch) {
        if (known == null) {
            known = new VertexCounts(run.graph().vertexIdLimit(), run.meter());
        }
        VertexCounts counts = known;
        long[] vertices = roots(batch);
        askedRows = IntArrays.grow(askedRows, batch.size(), 0);
        numbers = LongArrays.grow(numbers, batch.size(), 0);
        int count = 0;
        for (int row = 0; row < batch.size(); row++) {
            long number = counts.get(vertices[row]);
            if (number == 0) {
                number = FIRST_PENDING - count;
                askedRows[count++] = row;
                counts.put(vertices[row], number);
            }
            numbers[row] = number;
        }
        run.meter().work(batch.size());
        return asked.reset(batch, askedRows, count);
    }

    private void add(Batch matches) {
        run.meter().reachDepth(way == ways.size() - 1 ? step.depth() : 0);
        evaluator.reset();
        long[] weights =
                evaluator.evaluate(ways.get(way).weightOfMatch(), matches).bits();
        long[] origins = ways.get(way).branch().origins(matches);
        for (int i = 0; i < matches.size(); i++) {
            sums[(int) origins[i]] = Weight.plus(sums[(int) origins[i]], weights[i]);
        }
    }

    private Batch weighed(Batch batch) {
        long[] weights = sums;
        if (known != null) {
            remember(batch, known);
            weights = numbers;
        }
        Slot total = step.total();
        if (total != null) {
            long[] totals = batch.column(total.index()).bits();
            for (int row = 0; row < batch.size(); row++) {
                weights[row] = totals[row] == Weight.TOO_MANY ? Weight.TOO_MANY : totals[row] - weights[row];
            }
        }
        return output.of(batch, weights);
    }

    /** Also turns each row's number into its count. */
    private void remember(Batch batch, VertexCounts counts) {
        long[] vertices = roots(batch);
        for (int i = 0; i < asked.size(); i++) {
            counts.put(vertices[askedRows[i]], Weight.plus(sums[i], 1));
        }
        counts.settle();
        for (int row = 0; row < batch.size(); row++) {
            long number = numbers[row];
            if (number != Weight.TOO_MANY) {
                numbers[row] = number > 0 ? number - 1 : sums[(int) (FIRST_PENDING - number)];
            }
        }
    }

    private long[] roots(Batch batch) {
        return batch.vertices(step.outer().get(0).index());
    }
}
