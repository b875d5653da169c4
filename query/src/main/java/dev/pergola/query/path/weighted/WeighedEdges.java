package dev.pergola.query.path.weighted;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.RowFilter;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.Expansion;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.IntArrays;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The chosen edges of one vertex with their weights as {@link Costs}, a batch at a time. */
final class WeighedEdges {
    private static final long INFINITY_BITS = Double.doubleToRawLongBits(Double.POSITIVE_INFINITY);

    final Expansion expansion;

    private final EdgeChoice choice;
    private final Weight weight;
    private final Costs costs;
    private final RowFilter filter;
    private final Evaluator evaluator;
    private final Batch rows = new Batch();
    private final long[] vertex = new long[1];

    /** The column that holds the weights, if there is nothing to evaluate; else -1. */
    private final int storedColumn;

    private int[] outerRows = IntArrays.EMPTY_ARRAY;
    private int @Nullable [] kept;
    private long[] weights = LongArrays.EMPTY_ARRAY;
    private long[] converted = LongArrays.EMPTY_ARRAY;

    WeighedEdges(EdgeChoice choice, Weight weight, Costs costs, Execution run) {
        this.expansion = new Expansion(choice, Expansion.Detail.EDGE, run);
        this.choice = choice;
        this.weight = weight;
        this.costs = costs;
        this.filter = new RowFilter(run, false);
        this.evaluator = new Evaluator(run);
        this.storedColumn = choice.conditions().isEmpty() && !weight.value().equals(choice.edge())
                ? choice.columns().indexOf(weight.value())
                : -1;
    }

    void start(long from) {
        vertex[0] = from;
        expansion.start(vertex, null, 1);
    }

    /** Lists the next edges and returns their number. Conditions and weights may read the given row, which is alone in its batch. */
    int fill(Batch outer) {
        int count = expansion.fill();
        if (count == 0) {
            return 0;
        } else if (storedColumn >= 0) {
            encode(expansion.property(storedColumn), count);
            return count;
        }
        outerRows = IntArrays.grow(outerRows, count, 0);
        expansion.addColumnsTo(rows.reset(outer, outerRows, count));
        Batch chosen = filter.apply(choice.conditions(), rows);
        kept = chosen.size() < count ? filter.kept() : null;
        if (chosen.size() > 0) {
            evaluator.reset();
            encode(evaluator.evaluate(weight.value(), chosen), chosen.size());
        }
        return chosen.size();
    }

    long weight(int edge) {
        return weights[edge];
    }

    /** Where the expansion holds an edge. */
    int position(int edge) {
        return kept == null ? edge : kept[edge];
    }

    private void encode(ValueVector values, int count) {
        Layout layout = values.layout();
        if (layout == Layout.FLOATS) {
            costs.turnToFloats();
        }
        if (layout == (costs.floats() ? Layout.FLOATS : Layout.INTEGERS) && !values.mayHaveNulls()) {
            weights = values.bits();
            long highest = layout == Layout.FLOATS ? INFINITY_BITS - 1 : Long.MAX_VALUE;
            long signs = 0;
            for (int i = 0; i < count; i++) {
                signs |= weights[i] | (highest - weights[i]);
            }
            if (signs >= 0) {
                return;
            }
        }
        for (int i = 0; i < count; i++) {
            int position = position(i);
            if (!(weight.check(values.get(i), () -> expansion.edge(position)) instanceof Long)) {
                costs.turnToFloats();
            }
        }
        converted = LongArrays.grow(converted, count, 0);
        for (int i = 0; i < count; i++) {
            converted[i] = costs.encode((Number) Objects.requireNonNull(values.get(i)));
        }
        weights = converted;
    }
}
