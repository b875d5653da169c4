package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.syntax.Expression.Connective;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Conditions joined in three-valued logic. Each is evaluated only for the rows that those before it left open. */
public record Logical(Connective connective, List<Expr> operands) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        long neutral = connective == Connective.AND ? 1 : 0;
        boolean decides = connective != Connective.XOR;
        long[] results = evaluator.temporary().extend(Layout.BOOLEANS, rows.size());
        Arrays.fill(results, 0, rows.size(), neutral);
        BitSet unknown = new BitSet(0);
        int[] open = new int[rows.size()];
        Arrays.setAll(open, row -> row);
        Batch narrowed = new Batch();
        Batch current = rows;
        int mark = evaluator.mark();
        for (int next = 0; next < operands.size() && current.size() > 0; next++) {
            ValueVector truth = evaluator.evaluate(operands.get(next), current);
            long[] bits = truth.bits();
            int stillOpen = 0;
            for (int i = 0; i < current.size(); i++) {
                int row = open[i];
                int flips = (int) (bits[i] ^ neutral);
                if (truth.isNull(i)) {
                    unknown.set(row);
                    flips = 0;
                }
                results[row] ^= flips;
                open[stillOpen] = row;
                stillOpen += decides ? 1 - flips : 1;
            }
            evaluator.rewind(mark);
            current = stillOpen == current.size() ? current : narrowed.reset(rows, open, stillOpen);
        }
        if (unknown.isEmpty()) {
            System.arraycopy(results, 0, into.extend(Layout.BOOLEANS, rows.size()), 0, rows.size());
            return into;
        }
        for (int row = 0; row < rows.size(); row++) {
            if (unknown.get(row) && (!decides || results[row] == neutral)) {
                into.appendNull();
            } else {
                into.appendBits(Layout.BOOLEANS, results[row]);
            }
        }
        return into;
    }

    @Override
    public String toString() {
        return "(" + Expr.join(operands, " " + connective + " ") + ")";
    }
}
