package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.syntax.Expression;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.ValueVector;
import java.util.BitSet;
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
        final BitSet columnsWithText = new BitSet();
        final BitSet columnsWithTime = new BitSet();

        Candidates(Meter meter) {
            members = new Members(meter);
        }

        void load(List<?> rows) {
            all = rows;
            complete = rows.stream().filter(other -> !hasNull(other)).toList();
            withNull = rows.stream().filter(RowIn::hasNull).toList();
            columnsWithText.clear();
            columnsWithTime.clear();
            for (Object other : complete) {
                List<?> values = (List<?>) other;
                for (int i = 0; i < values.size(); i++) {
                    if (values.get(i) instanceof String) {
                        columnsWithText.set(i);
                    } else if (DateTimes.isTime(values.get(i))) {
                        columnsWithTime.set(i);
                    }
                }
            }
        }

        /** A text may spell a time that stands in its column, which a comparison of whole rows does not see. */
        boolean setsTextBesideTime(List<?> wanted) {
            for (int i = 0; i < wanted.size(); i++) {
                Object value = wanted.get(i);
                if (value instanceof String
                        ? columnsWithTime.get(i)
                        : DateTimes.isTime(value) && columnsWithText.get(i)) {
                    return true;
                }
            }
            return false;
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
                known.load(all);
            }
            List<?> wanted = (List<?>) Objects.requireNonNull(values.get(i));
            boolean partial = hasNull(wanted);
            boolean found = !partial
                    && (known.setsTextBesideTime(wanted)
                            ? anyMayEqual(wanted, known.complete, meter)
                            : Boolean.TRUE.equals(known.members.test(values, i, known.complete)));
            if (found) {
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
