package dev.pergola.query.bulk;

import dev.pergola.query.bind.TableNames;
import dev.pergola.query.define.Definitions;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.query.load.TableInput;
import dev.pergola.query.syntax.Name;
import dev.pergola.query.syntax.Position;
import dev.pergola.query.syntax.TableStatement;
import dev.pergola.query.table.Fit;
import dev.pergola.query.table.Link;
import dev.pergola.query.table.RowRules;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.bulk.Findings;
import dev.pergola.storage.bulk.RowLoader;
import dev.pergola.storage.bulk.Workers;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.graph.Transaction;
import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableCatalog;
import dev.pergola.storage.model.TableColumn;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Imports one file into a table, which is created if it is missing. Every row is checked before any is stored. Few rows
 * are then one transaction; for more, the tables are written anew, which costs several times less for each row.
 */
public final class RowImport {
    private static final long ALWAYS_A_TRANSACTION = 2000;
    private static final long MAX_ROWS_IN_A_TRANSACTION = 250_000;
    private static final long MAX_BYTES_IN_A_TRANSACTION = 192L << 20;

    /** About how many rows are written anew in the time that a transaction takes for one. */
    private static final int COST_IN_A_TRANSACTION = 4;

    /** Roughly the heap that a transaction holds for a row's record, or for one of its index entries. */
    private static final int BYTES_PER_KEY = 400;

    private static final int ROWS_BETWEEN_REPORTS = 1 << 12;

    private final ImportRequest request;
    private final HeldTables tables;
    private final ImportProgress progress;
    private final Findings findings = new Findings();
    private final GraphReader stored;
    private long rowsRead;
    private long weight;

    public RowImport(ImportRequest request, HeldTables tables, ImportProgress progress) {
        this.request = request;
        this.tables = tables;
        this.progress = progress;
        this.stored = tables.snapshot().reader();
    }

    public ImportSummary run() {
        Name name = nameOf(Objects.requireNonNull(request.table()));
        progress.advanced("Choosing types", 0);
        try (Workers workers = new Workers(tables::isCancelled);
                TableInput input = TableInput.open(request, findings, tables.scratch())) {
            TableCatalog catalog = stored.schema().catalog();
            boolean isNew = catalog.table(name.text(), false) == null && catalog.view(name.text(), false) == null;
            Schema schema = isNew ? withTable(name, input.columns()) : stored.schema();
            Table table = TableNames.table(schema.catalog(), name);
            List<TableColumn> columns = columnsFor(input.names(), table);
            requireKey(table);
            String digest = input.digest();
            TableCatalog.Import earlier = catalog.importInto(table, digest);
            if (earlier != null && !request.again() && stored.estimate(ElementKind.VERTEX, table.label()) > 0) {
                return summary(ImportSummary.Outcome.REPEATED, earlier.rows(), table, List.of());
            }
            try (TableWork work = new TableWork(tables, schema, table, request.memoryBytes(), findings, workers)) {
                long rows = check(input, columns, isNew, work, workers);
                if (!request.dryRun()) {
                    store(
                            rows,
                            schema.withCatalog(
                                    schema.catalog().withImport(new TableCatalog.Import(table.label(), digest, rows))),
                            work);
                }
                progress.advanced("Writing the table", 1);
                return summary(
                        request.dryRun() ? ImportSummary.Outcome.CHECKED : ImportSummary.Outcome.IMPORTED,
                        rows,
                        table,
                        List.of(withTypes(input.summary(), columns)));
            }
        }
    }

    private Schema withTable(Name name, List<TableInput.Field> fields) {
        List<TableStatement.Part> parts = new ArrayList<>();
        for (TableInput.Field field : fields) {
            parts.add(TableStatement.Column.plain(field.name(), typeOf(field), Position.NONE));
        }
        if (!request.key().isEmpty()) {
            parts.add(new TableStatement.Key(null, namesOf(request.key()), true, Position.NONE));
        }
        TableStatement.CreateTable create = new TableStatement.CreateTable(name, false, parts, Position.NONE);
        return Definitions.ofNewTable(create, stored);
    }

    private static String typeOf(TableInput.Field field) {
        return switch (field.kind()) {
            case BOOLEAN, DECIMAL, BLOB, TEXT, DATE, TIME -> field.kind().text();
            case INTEGER -> "bigint";
            case FLOAT -> "double";
            case DATETIME -> field.datesOnly() ? "date" : "timestamp";
            case NULL -> "text";
            default -> "json";
        };
    }

    private static List<TableColumn> columnsFor(List<String> names, Table table) {
        try {
            return TableNames.distinctColumns(table, namesOf(names));
        } catch (CodedException e) {
            throw new CodedException(
                    ErrorCode.IMPORT_ERROR,
                    e.getMessage()
                            + " The file's columns must be among the table's: rename the header's, or use ALTER TABLE. Nothing was imported.");
        }
    }

    private void requireKey(Table table) {
        Constraint.Key primary = table.primaryKey();
        List<Integer> asked = TableNames.distinctColumns(table, namesOf(request.key())).stream()
                .map(TableColumn::property)
                .toList();
        if (!asked.isEmpty()
                && (primary == null || !Set.copyOf(primary.properties()).equals(Set.copyOf(asked)))) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The table " + table.name() + " exists, and its primary key is not " + request.key()
                            + ". Leave out the key.");
        }
    }

    /** Returns the number of rows that the table gets. */
    private long check(TableInput input, List<TableColumn> columns, boolean isNew, TableWork work, Workers workers) {
        Table table = work.rules.table();
        List<@Nullable ValueKind> kinds = columns.stream()
                .<@Nullable ValueKind>map(column -> isNew ? null : kindToRead(column))
                .toList();
        List<Fit> fits = columns.stream()
                .map(column -> Fit.into(table, column, new Constant(null), Position.NONE))
                .toList();
        int[] fields = table.columns().stream().mapToInt(columns::indexOf).toArray();
        input.read(kinds, (place, cells) -> {
            if (++rowsRead % ROWS_BETWEEN_REPORTS == 0) {
                workers.checkpoint();
                progress.advanced("Checking row " + rowsRead, 0.2);
            }
            admit(place, cells, fields, fits, work);
        });
        long rows = work.loader.finishChecking();
        work.rules.parents().stream()
                .filter(Link::isWithinOneTable)
                .forEach(link -> checkWithinFile(link, work.loader));
        findings.throwErrors();
        input.writeRejects();
        return rows;
    }

    /** The readers have no times of day, so the column itself reads those from text. */
    private static ValueKind kindToRead(TableColumn column) {
        ValueKind kind = column.type().kind();
        return kind == null ? ValueKind.MAP : kind == ValueKind.TIME ? ValueKind.TEXT : kind;
    }

    /** @param fields for each of the table's columns, its position in the file, or -1 */
    private void admit(long place, @Nullable Object[] cells, int[] fields, List<Fit> fits, TableWork work) {
        RowRules rules = work.rules;
        @Nullable Object[] values = new Object[fields.length];
        PropertyMap row;
        try {
            for (int column = 0; column < values.length; column++) {
                int field = fields[column];
                if (field < 0) {
                    values[column] = rules.defaultOf(column, work.evaluator);
                } else {
                    // The readers have parsed JSON already.
                    values[column] = fits.get(field).type().kind() == null
                            ? cells[field]
                            : fits.get(field).apply(cells[field]);
                }
            }
            rules.check(values, work.evaluator);
            row = rules.rowOf(values);
            for (Link link : rules.parents()) {
                if (!link.isWithinOneTable()) {
                    link.requireParent(row, stored);
                }
            }
        } catch (CodedException e) {
            if (!isAboutTheRow(e)) {
                throw e;
            }
            findings.reject(place, Position.withoutPlace(e));
            return;
        }
        weight += row.weight();
        work.loader.add(place, row);
    }

    private static boolean isAboutTheRow(CodedException e) {
        return Execution.liesInValues(e)
                || Set.of(ErrorCode.NOT_NULL_VIOLATION, ErrorCode.CHECK_VIOLATION, ErrorCode.FOREIGN_KEY_VIOLATION)
                        .contains(e.code());
    }

    /** A row may refer to a later one. Leaving such a row out could orphan others, so it is an error even with rejects. */
    private void checkWithinFile(Link link, RowLoader loader) {
        Predicate<List<Object>> inFile = loader.keysIn(link.parentIndex());
        loader.forEach((place, row) -> {
            List<Object> key = link.missingParent(row, stored);
            if (key != null && !inFile.test(key)) {
                findings.error(place, String.valueOf(link.noParent(key).getMessage()));
            }
        });
    }

    private void store(long rows, Schema schema, TableWork work) {
        Table table = work.rules.table();
        long heap =
                2 * weight + rows * BYTES_PER_KEY * (1 + schema.indexesOf(table).size());
        long all = tables.snapshot().header().vertices().total() + rows;
        if (rows > MAX_ROWS_IN_A_TRANSACTION
                || weight > MAX_BYTES_IN_A_TRANSACTION / 2
                || heap > request.memoryBytes()
                || (rows > ALWAYS_A_TRANSACTION && rows * COST_IN_A_TRANSACTION > all)) {
            work.replaceTables(
                    schema.catalog(), values -> values, part -> progress.advanced("Writing the table", (1 + part) / 2));
            return;
        }
        Transaction transaction = tables.transaction();
        transaction.define(schema);
        work.loader.forEach((place, row) -> transaction.createVertex(IntList.of(table.label()), row));
        tables.commit();
    }

    private static ImportSummary.FileSummary withTypes(ImportSummary.FileSummary file, List<TableColumn> columns) {
        return new ImportSummary.FileSummary(
                file.file(),
                file.rows(),
                columns.stream()
                        .map(column -> new ImportSummary.ColumnSummary(
                                column.name(), column.type().toString()))
                        .toList());
    }

    private ImportSummary summary(
            ImportSummary.Outcome outcome, long rows, Table table, List<ImportSummary.FileSummary> files) {
        return new ImportSummary(
                outcome, 0, 0, 0, Map.of(), Map.of(), Map.of(table.name(), rows), files, findings.warnings());
    }

    private static Name nameOf(String text) {
        return new Name(text, false, Position.NONE);
    }

    private static List<Name> namesOf(List<String> texts) {
        return texts.stream().map(RowImport::nameOf).toList();
    }
}
