package dev.pergola.query.table;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Expr;
import dev.pergola.storage.access.TableWriter;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.TableColumn;
import dev.pergola.storage.value.ValueVector;
import java.util.List;

/** The next value of an identity column, another for each row. */
public record NextIdentity(TableColumn.Identity identity, String column) implements Expr {
    @Override
    public ValueVector evaluate(Batch rows, Evaluator evaluator, ValueVector into) {
        TableWriter transaction = (TableWriter) evaluator.run().transaction();
        for (int row = 0; row < rows.size(); row++) {
            into.appendBits(ValueVector.Layout.INTEGERS, valueAt(transaction.draw(identity.counter())));
        }
        return into;
    }

    private long valueAt(long drawn) {
        try {
            return Math.addExact(identity.start(), Math.multiplyExact(drawn, identity.increment()));
        } catch (ArithmeticException e) {
            throw new CodedException(
                    ErrorCode.ARITHMETIC_ERROR,
                    "The identity column " + column + " has run out of values. Use ALTER COLUMN ... RESTART.");
        }
    }

    @Override
    public boolean varies() {
        return true;
    }

    @Override
    public List<Expr> operands() {
        return List.of();
    }

    @Override
    public String toString() {
        return "next " + column;
    }
}
