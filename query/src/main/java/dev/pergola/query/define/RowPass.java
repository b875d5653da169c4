package dev.pergola.query.define;

import dev.pergola.query.bind.RowRulesBinder;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.table.RowChanges;
import dev.pergola.query.table.RowRules;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.access.TableWriter;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A pass over a table's stored rows that gives new columns their defaults, and holds each row against the rules. */
record RowPass(int label, IntSet unfilled) {
    private static final int ROWS_PER_CALL = 256;

    /** The transaction has the new schema. Each call does a bounded amount of work, and says whether that was all. */
    BooleanSupplier start(TableWriter transaction, Meter meter) {
        GraphReader tables = transaction.reader();
        RowRulesBinder.Bound bound = RowRulesBinder.bind(
                Objects.requireNonNull(tables.schema().catalog().tableWith(label)), tables.schema());
        RowRules rules = bound.rules();
        Execution run = new Execution(tables, transaction, bound.parameters().valuesFrom(Map.of()), meter);
        RowChanges changes = new RowChanges(Map.of(label, rules), run);
        Evaluator evaluator = new Evaluator(run);
        IdCursor rows = tables.scanVertices(label, 1, tables.vertexIdLimit());
        return new BooleanSupplier() {
            private boolean more = true;

            @Override
            public boolean getAsBoolean() {
                if (!more) {
                    return changes.settle();
                }
                ValueVector ids = new ValueVector();
                more = rows.appendNext(ids, ROWS_PER_CALL);
                for (int i = 0; i < ids.size(); i++) {
                    visit(Objects.requireNonNull(tables.vertex(ids.bits()[i])));
                }
                return false;
            }

            private void visit(VertexRecord row) {
                @Nullable Object[] values = rules.valuesOf(row.properties());
                changes.requireParents(rules, row.properties(), tables);
                for (int column = 0; column < values.length; column++) {
                    if (unfilled.contains(rules.properties().getInt(column))) {
                        values[column] = rules.defaultOf(column, evaluator);
                    }
                }
                if (unfilled.isEmpty()) {
                    rules.check(values, evaluator);
                    meter.work(values.length);
                } else {
                    changes.update(rules, row, values);
                }
            }
        };
    }
}
