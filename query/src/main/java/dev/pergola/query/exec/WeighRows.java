package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.path.Degrees;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.function.IntToLongFunction;
import org.jspecify.annotations.Nullable;

/** Runs {@link Step.Weigh}. */
final class WeighRows extends Mapping {
    private final Step.Weigh step;
    private final Execution run;
    private final Batch output = new Batch();
    private final ValueVector weights = new ValueVector();
    private int[] kept = IntArrays.EMPTY_ARRAY;
    private @Nullable Degrees degrees;

    WeighRows(Step.Weigh step, Operator input, Execution run) {
        super(input);
        this.step = step;
        this.run = run;
    }

    @Override
    Batch map(Batch rows) {
        IntToLongFunction weightOf = weightsOf(rows);
        kept = IntArrays.grow(kept, rows.size());
        weights.clear();
        for (int row = 0; row < rows.size(); row++) {
            long weight = weightOf.applyAsLong(row);
            if (weight > 0) {
                kept[weights.size()] = row;
                weights.appendBits(Layout.INTEGERS, weight);
            }
        }
        output.reset(rows, kept, weights.size()).put(step.weight().index(), weights);
        return output;
    }

    private IntToLongFunction weightsOf(Batch rows) {
        if (step instanceof Step.CountEdges count) {
            if (degrees == null) {
                degrees = new Degrees(count.hop().edges(), run);
            }
            Degrees counter = degrees;
            long[] vertices = rows.vertices(count.hop().from().index());
            return row -> counter.of(vertices[row]);
        }
        Step.CountElements count = (Step.CountElements) step;
        long total = count.labels()
                .intStream()
                .mapToLong(label -> run.graph().count(count.kind(), label))
                .sum();
        return row -> total;
    }
}
