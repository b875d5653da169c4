package dev.pergola.query.bulk;

import dev.pergola.query.bind.RowRulesBinder;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.table.RowRules;
import dev.pergola.storage.bulk.BulkTarget;
import dev.pergola.storage.bulk.Findings;
import dev.pergola.storage.bulk.RowLoader;
import dev.pergola.storage.bulk.Workers;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableCatalog;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What importing and rewriting share: one table's rules under the next schema, and a loader for its rows. */
final class TableWork implements AutoCloseable {
    final RowRules rules;
    final Evaluator evaluator;
    final RowLoader loader;

    private final HeldTables tables;
    private final Meter meter;

    TableWork(HeldTables tables, Schema schema, Table table, long memoryBytes, Findings findings, Workers workers) {
        this.tables = tables;
        this.meter = new Meter(Budget.DEFAULT.withoutTimeout(), MemoryPool.PROCESS);
        Snapshot snapshot = tables.snapshot();
        RowRulesBinder.Bound bound = RowRulesBinder.bind(table, schema);
        this.rules = bound.rules();
        this.evaluator = new Evaluator(new Execution(
                snapshot.reader(), tables.transaction(), bound.parameters().valuesFrom(Map.of()), meter));
        this.loader = new RowLoader(
                new BulkTarget(tables.scratch(), snapshot.header().geometry(), snapshot, schema),
                table,
                memoryBytes,
                findings,
                workers);
    }

    /** The loader has finished checking. */
    void replaceTables(TableCatalog catalog, UnaryOperator<@Nullable Object[]> carry, DoubleConsumer progress) {
        if (tables.snapshot().header().schema().allIndexes().stream()
                .anyMatch(index -> index.state() == IndexDefinition.State.FILLING)) {
            throw new CodedException(
                    ErrorCode.OVERLOADED,
                    "An index of a table is being built. Nothing was changed. Try again afterwards.");
        }
        tables.replace(draft -> loader.write(
                draft,
                catalog,
                row -> rules.rowOf(carry.apply(rules.valuesOf(row))),
                tables.transaction()::identityCounters,
                progress));
    }

    @Override
    public void close() {
        try (loader) {
            meter.close();
        }
    }
}
