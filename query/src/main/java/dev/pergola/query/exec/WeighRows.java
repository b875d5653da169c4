package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.path.Degrees;
import dev.pergola.query.plan.Step;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Runs {@link Step.Weigh}. */
final class WeighRows extends Mapping {
    private final Step.Weigh step;
    private final Execution run;
    private final WeighedRows output;
    private @Nullable Degrees degrees;
    private long[] weights = LongArrays.EMPTY_ARRAY;

    WeighRows(Step.Weigh step, Operator input, Execution run) {
        super(input);
        this.step = step;
        this.run = run;
        this.output = new WeighedRows(step.weight(), false);
    }

    @Override
    Batch map(Batch rows) {
        weights = LongArrays.grow(weights, rows.size(), 0);
        if (step instanceof Step.CountEdges count) {
            if (degrees == null) {
                degrees = new Degrees(count.hop().edges(), run);
            }
            long[] vertices = rows.vertices(count.hop().from().index());
            for (int row = 0; row < rows.size(); row++) {
                boolean again = row > 0 && vertices[row] == vertices[row - 1];
                weights[row] = again ? weights[row - 1] : degrees.of(vertices[row]);
            }
        } else {
            Step.CountElements count = (Step.CountElements) step;
            long total = count.labels()
                    .intStream()
                    .mapToLong(label -> run.graph().count(count.kind(), label))
                    .sum();
            Arrays.fill(weights, 0, rows.size(), total);
        }
        return output.of(rows, weights);
    }
}
