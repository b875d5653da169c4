package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Expression.Connective;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.Arrays;
import java.util.List;

/** Conditions joined in three-valued logic. Each is evaluated only for the rows that those before it left open. */
public record Logical(Connective connective, List<Expr> operands) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        long neutral = connective == Connective.AND ? 1 : 0;
        boolean[] flipped = new boolean[rows.size()];
        boolean[] unknown = new boolean[rows.size()];
        int[] open = new int[rows.size()];
        Arrays.setAll(open, row -> row);
        Batch narrowed = new Batch();
        Batch current = rows;
        int mark = evaluator.mark();
        for (int next = 0; next < operands.size() && current.size() > 0; next++) {
            ValueVector truth = evaluator.evaluate(operands.get(next), current);
            int stillOpen = 0;
            for (int i = 0; i < current.size(); i++) {
                int row = open[i];
                if (truth.isNull(i)) {
                    unknown[row] = true;
                } else if (truth.bits()[i] != neutral) {
                    flipped[row] = !flipped[row];
                    if (connective != Connective.XOR) {
                        unknown[row] = false;
                        continue;
                    }
                }
                open[stillOpen++] = row;
            }
            evaluator.rewind(mark);
            current = stillOpen == current.size() ? current : narrowed.reset(rows, open, stillOpen);
        }
        for (int row = 0; row < rows.size(); row++) {
            if (unknown[row]) {
                into.appendNull();
            } else {
                into.appendBits(Layout.BOOLEANS, flipped[row] ? 1 - neutral : neutral);
            }
        }
        return into;
    }

    @Override
    public String toString() {
        return "(" + Expr.join(operands, " " + connective + " ") + ")";
    }
}
