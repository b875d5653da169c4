package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.Values;
import java.util.List;
import java.util.Objects;

/** Each list holds lists of a value and its keys. It gives the values that are not NULL, in the order of the keys. */
public record SortedValues(Expr rows, List<Key> keys) implements Expr {
    /** How one key is ordered. */
    public record Key(boolean descending, boolean nullsFirst) {
        /** Turns an order that is ascending, with NULL last, into this one. */
        public int apply(int order, boolean anyNull) {
            return (anyNull ? nullsFirst : descending) ? -order : order;
        }
    }

    @Override
    public ValueVector evaluate(Batch batch, Evaluator evaluator, ValueVector into) {
        ValueVector lists = evaluator.evaluate(rows, batch);
        for (int i = 0; i < batch.size(); i++) {
            List<?> all = (List<?>) Objects.requireNonNull(lists.get(i));
            evaluator.hold(2L * Long.BYTES * all.size());
            into.append(all.stream()
                    .<List<?>>map(row -> (List<?>) row)
                    .filter(row -> row.get(0) != null)
                    .sorted((first, second) -> {
                        evaluator.run().meter().work(keys.size());
                        return compare(first, second);
                    })
                    .map(row -> row.get(0))
                    .toList());
        }
        return into;
    }

    private int compare(List<?> first, List<?> second) {
        for (int i = 1; i <= keys.size(); i++) {
            int order = Values.compare(first.get(i), second.get(i));
            if (order != 0) {
                return keys.get(i - 1).apply(order, first.get(i) == null || second.get(i) == null);
            }
        }
        return 0;
    }

    @Override
    public List<Expr> operands() {
        return List.of(rows);
    }

    @Override
    public String toString() {
        return "sorted(" + rows + ")";
    }
}
