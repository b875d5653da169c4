package dev.pergola.query.table;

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
