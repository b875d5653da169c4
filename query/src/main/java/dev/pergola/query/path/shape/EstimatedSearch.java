package dev.pergola.query.path.shape;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.FoundPaths;
import dev.pergola.query.path.PathQuery;
import dev.pergola.query.path.PathSearch;
import dev.pergola.query.path.weighted.Weight;
import dev.pergola.query.path.weighted.WeightedQuery;
import dev.pergola.query.path.weighted.WeightedSearch;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;

/** A*, with the estimate that a query states. */
final class EstimatedSearch implements PathSearch {
    private static final int[] FIRST_ROW = {0};

    private final Shape.Estimate estimate;
    private final WeightedSearch search;
    private final Evaluator evaluator;
    private final Batch row = new Batch();
    private final ValueVector reached = new ValueVector();
    private Batch input = Batch.EMPTY;

    EstimatedSearch(PathQuery paths, Weight weight, Shape.Estimate estimate, Slot cost, Execution run) {
        this.estimate = estimate;
        this.evaluator = new Evaluator(run);
        this.search = new WeightedSearch(
                new WeightedQuery(paths, weight, false, (vertex, target) -> left(vertex), null), cost, run);
    }

    @Override
    public void start(Batch given, long source, long target) {
        input = given;
        search.start(given, source, target);
    }

    @Override
    public boolean step(FoundPaths found) {
        return search.step(found);
    }

    private double left(long vertex) {
        reached.clear();
        reached.appendBits(Layout.VERTICES, vertex);
        row.reset(input, FIRST_ROW, 1).put(estimate.vertex().index(), reached);
        evaluator.reset();
        Object value = evaluator.valueOf(estimate.value(), row);
        if (value instanceof Number number && number.doubleValue() >= 0 && Double.isFinite(number.doubleValue())) {
            return number.doubleValue();
        }
        throw estimate.at()
                .error(
                        ErrorCode.INVALID_ARGUMENT,
                        "The estimate " + estimate.value() + " is " + Literals.show(value) + " for the vertex " + vertex
                                + ". It must be a finite number of at least 0; where nothing is known, give 0.");
    }
}
