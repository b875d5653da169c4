package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.storage.value.ValueVector;
import java.util.Arrays;
import java.util.function.IntPredicate;

/** The rows of a batch that have no result yet, for an expression that tries one operand after another. */
final class OpenRows {
    private final Batch all;
    /** The results in the order that they were found, and where among them each row has its own. */
    private final ValueVector results = new ValueVector();

    private final int[] resultRows;
    private final int[] open;
    private final Batch narrowed = new Batch();
    private Batch current;

    OpenRows(Batch all) {
        this.all = all;
        this.current = all;
        this.resultRows = new int[all.size()];
        this.open = new int[all.size()];
        Arrays.setAll(open, row -> row);
    }

    Batch rows() {
        return current;
    }

    /** The place in the whole batch of one of the open rows. */
    int place(int row) {
        return open[row];
    }

    /** Gives the chosen rows the values of an expression, which is computed for no others, and closes them. */
    void settle(IntPredicate chosen, Expr value, Evaluator evaluator) {
        int[] places = new int[current.size()];
        int count = 0;
        int stillOpen = 0;
        for (int row = 0; row < places.length; row++) {
            if (chosen.test(row)) {
                places[count++] = open[row];
            } else {
                open[stillOpen++] = open[row];
            }
        }
        if (count > 0) {
            ValueVector values =
                    evaluator.evaluate(value, count == all.size() ? all : new Batch().reset(all, places, count));
            for (int row = 0; row < count; row++) {
                resultRows[places[row]] = results.size() + row;
            }
            Vectors.appendRange(values, 0, count, results);
            current = narrowed.reset(all, open, stillOpen);
        }
    }

    /** Closes the rows whose value is not NULL. */
    void settleKnown(ValueVector values) {
        int stillOpen = 0;
        for (int row = 0; row < current.size(); row++) {
            if (values.isNull(row)) {
                open[stillOpen++] = open[row];
            } else {
                resultRows[open[row]] = results.size();
                results.appendRow(values, row);
            }
        }
        current = narrowed.reset(all, open, stillOpen);
    }

    /** The rows that are still open are NULL. */
    ValueVector finish(ValueVector into) {
        for (int row = 0; row < current.size(); row++) {
            resultRows[open[row]] = results.size();
            results.appendNull();
        }
        into.appendRows(results, resultRows, all.size());
        return into;
    }
}
