package dev.pergola.query.bulk;

import dev.pergola.query.define.Definitions;
import dev.pergola.query.define.RowPass;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.bulk.Findings;
import dev.pergola.storage.bulk.Workers;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Table;
import java.util.Objects;

/** Carries out an {@code ALTER TABLE} that touches more rows than a transaction may, by writing the tables anew. */
public final class TableRewrite {
    private static final long MAX_ROWS_IN_A_TRANSACTION = 100_000;

    private TableRewrite() {}

    /** Whether the change needs this. It cannot serve a foreign key that refers to a key which is itself new. */
    public static boolean suits(Definitions change, GraphReader tables) {
        RowPass pass = change.pass();
        if (pass == null || tables.estimate(ElementKind.VERTEX, pass.label()) <= MAX_ROWS_IN_A_TRANSACTION) {
            return false;
        }
        int firstNew = tables.schema().nextIndexId();
        return (!pass.unfilled().isEmpty() || change.schema().nextIndexId() > firstNew)
                && pass.tableIn(change.schema()).foreignKeys().stream().allMatch(key -> key.parentIndex() < firstNew);
    }

    /** The change was worked out on the held snapshot, and {@link #suits} it. */
    public static void run(Definitions change, HeldTables tables, long memoryBytes) {
        RowPass pass = Objects.requireNonNull(change.pass());
        Table table = pass.tableIn(change.schema());
        Findings findings = new Findings();
        findings.addFile("a stored row");
        try (Workers workers = new Workers(tables::isCancelled);
                TableWork work = new TableWork(tables, change.schema(), table, memoryBytes, findings, workers)) {
            work.loader.finishChecking();
            work.replaceTables(
                    change.schema().catalog(),
                    values -> {
                        pass.fill(values, work.rules, work.evaluator);
                        work.rules.check(values, work.evaluator);
                        PropertyMap row = work.rules.rowOf(values);
                        work.rules
                                .parents()
                                .forEach(link -> link.requireParent(
                                        row, tables.snapshot().reader()));
                        return values;
                    },
                    part -> {});
        } catch (CodedException e) {
            if (e.code() != ErrorCode.IMPORT_ERROR) {
                throw e;
            }
            // Writing an index finds rows with one key, and keys that are too long.
            String fault = String.valueOf(e.getMessage());
            throw fault.contains("past the limit")
                    ? new CodedException(
                            ErrorCode.LIMIT_EXCEEDED, "A key of the new index is past the limit of 64 KiB.", e)
                    : new CodedException(
                            ErrorCode.UNIQUE_VIOLATION,
                            "Several rows of " + table.name()
                                    + " have the same values in the new key. Find them with GROUP BY, and change or delete all but one.",
                            e);
        }
    }
}
