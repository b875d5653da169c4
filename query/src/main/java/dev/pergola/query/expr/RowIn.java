package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.syntax.Expression;
import dev.pergola.storage.value.ValueVector;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** {@code (a, b) IN (SELECT ...)}, where each row is a list. A NULL in either row may make the answer NULL. */
public record RowIn(Expr row, Expr rows) implements Expr {
    /** The subquery's rows, apart by whether they have a NULL. */
    private static final class Candidates {
        final Members members;
        List<?> all = List.of();
        List<?> complete = List.of();
        List<?> withNull = List.of();

        Candidates(Meter meter) {
            members = new Members(meter);
        }
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A subquery that reads no row gives the same object for each.
    public ValueVector evaluate(Batch batch, Evaluator evaluator, ValueVector into) {
        ValueVector values = evaluator.evaluate(row, batch);
        ValueVector lists = evaluator.evaluate(rows, batch);
        Meter meter = evaluator.run().meter();
        Candidates known = evaluator.run().stateOf(this, Candidates.class, () -> new Candidates(meter));
        for (int i = 0; i < batch.size(); i++) {
            List<?> all = (List<?>) Objects.requireNonNull(lists.get(i));
            if (all != known.all) {
                meter.work(all.size());
                known.all = all;
                known.complete = all.stream().filter(other -> !hasNull(other)).toList();
                known.withNull = all.stream().filter(RowIn::hasNull).toList();
            }
            List<?> wanted = (List<?>) Objects.requireNonNull(values.get(i));
            boolean partial = hasNull(wanted);
            if (!partial && Boolean.TRUE.equals(known.members.test(values, i, known.complete))) {
                into.append(true);
            } else {
                into.append(anyMayEqual(wanted, partial ? all : known.withNull, meter) ? null : Boolean.FALSE);
            }
        }
        return into;
    }

    private static boolean hasNull(Object row) {
        return ((List<?>) row).stream().anyMatch(Objects::isNull);
    }

    private static boolean anyMayEqual(List<?> wanted, List<?> rows, Meter meter) {
        for (Object other : rows) {
            meter.work(wanted.size());
            if (IntStream.range(0, wanted.size())
                    .noneMatch(i -> Boolean.FALSE.equals(
                            Comparison.test(wanted.get(i), Expression.Relation.EQUAL, ((List<?>) other).get(i))))) {
                return true;
            }
        }
        return false;
    }

    @Override
    public List<Expr> operands() {
        return List.of(row, rows);
    }

    @Override
    public String toString() {
        return row + " IN " + rows;
    }
}
