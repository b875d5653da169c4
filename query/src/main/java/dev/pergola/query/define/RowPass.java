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
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.Map;
import java.util.Objects;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A pass over a table's stored rows that gives new columns their defaults, and holds each row against the rules. */
public record RowPass(int label, IntSet unfilled) {
    private static final int ROWS_PER_CALL = 256;

    public Table tableIn(Schema schema) {
        return Objects.requireNonNull(schema.catalog().tableWith(label));
    }

    /** Gives the new columns of a row their defaults. */
    public void fill(@Nullable Object[] values, RowRules rules, Evaluator evaluator) {
        for (int column = 0; column < values.length; column++) {
            if (unfilled.contains(rules.properties().getInt(column))) {
                values[column] = rules.defaultOf(column, evaluator);
            }
        }
    }

    /** The transaction has the new schema. Each call does a bounded amount of work, and says whether that was all. */
    BooleanSupplier start(TableWriter transaction, Meter meter) {
        GraphReader tables = transaction.reader();
        RowRulesBinder.Bound bound = RowRulesBinder.bind(tableIn(tables.schema()), tables.schema());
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
                rules.parents().forEach(link -> link.requireParent(row.properties(), tables));
                fill(values, rules, evaluator);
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
