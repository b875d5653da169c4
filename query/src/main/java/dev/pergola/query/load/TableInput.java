package dev.pergola.query.load;

import dev.pergola.query.load.ImportSummary.FileSummary;
import dev.pergola.query.load.table.Column;
import dev.pergola.query.load.table.Column.Role;
import dev.pergola.query.load.table.Contents;
import dev.pergola.query.load.table.Row;
import dev.pergola.query.load.table.Source;
import dev.pergola.storage.bulk.Findings;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueKind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The typed rows of a request's one file, in which no column has a role. Faults go to the findings. */
public final class TableInput implements AutoCloseable {
    /**
     * A column, with the narrowest type that loses nothing. {@code MAP} stands for JSON, which values of mixed kinds are.
     *
     * @param datesOnly whether its date-times are all at midnight
     */
    public record Field(String name, ValueKind kind, boolean datesOnly) {}

    /** Takes a row. */
    @FunctionalInterface
    public interface Rows {
        /** The values are in the order of the columns, and the array is the visitor's to keep. */
        void accept(long place, @Nullable Object[] values);
    }

    private final OpenRequest open;
    private final InputFile file;
    private TypedTable table;
    private boolean surveyed;

    private TableInput(OpenRequest open) {
        this.open = open;
        List<InputTables.Found> found =
                open.tables(Contents.ROWS, Source.UNCOUNTED).all();
        open.findings.throwErrors();
        if (found.size() != 1 || found.get(0).file().header().contents() != Contents.ROWS) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT, "A table is imported from one file of CSV, TSV, xlsx, JSON or NDJSON.");
        }
        file = found.get(0).file();
        table = typed(file);
        table.checkHeader();
        open.findings.throwErrors();
    }

    public static TableInput open(ImportRequest request, Findings findings, Path scratch) {
        OpenRequest open = new OpenRequest(request, findings, scratch);
        try {
            return new TableInput(open);
        } catch (RuntimeException e) {
            open.close();
            throw e;
        }
    }

    /** Stands for the file and for how it is read. */
    public String digest() {
        return open.digests.ofValues(file);
    }

    /** The columns' names, for which no row is read. */
    public List<String> names() {
        return table.properties.stream().map(property -> property.name).toList();
    }

    /** Reads all rows to choose the types, and throws if one is ambiguous. */
    public List<Field> columns() {
        survey();
        return table.properties.stream()
                .map(property -> new Field(property.name, property.survey.type.kind(), property.survey.hasDatesOnly()))
                .toList();
    }

    /**
     * Shows each row whose cells fit their types, and rejects the others. It comes once.
     *
     * @param kinds for each column the kind to read it as, or null for the one that its cells suggest; a {@code DATE} is
     *     read as a date-time
     */
    public void read(List<? extends @Nullable ValueKind> kinds, Rows visitor) {
        List<Column> columns = new ArrayList<>(file.header().columns());
        for (int i = 0; i < kinds.size(); i++) {
            ColumnSurvey survey = table.properties.get(i).survey;
            ValueKind kind = kinds.get(i) == ValueKind.DATE ? ValueKind.DATETIME : kinds.get(i);
            if (kind != null && !(surveyed && kind == survey.type.kind()) && !survey.column.list()) {
                columns.set(survey.column.position(), survey.column.typed(kind));
            }
        }
        if (!columns.equals(file.header().columns())) {
            table = typed(file.with(file.header().with(columns)));
            surveyed = false;
        }
        survey();
        int[] fields = new int[columns.size()];
        for (int i = 0; i < table.properties.size(); i++) {
            fields[table.properties.get(i).survey.column.position()] = i;
        }
        table.readRows(row -> show(row, fields, visitor), rejected -> {}, Source.UNCOUNTED);
    }

    /** Comes once every row is checked, and before the table changes. */
    public void writeRejects() {
        open.writeRejects(List.of(table));
    }

    public FileSummary summary() {
        return table.summary();
    }

    @Override
    public void close() {
        open.close();
    }

    private TypedTable typed(InputFile input) {
        TypedTable typed = new TypedTable(input, open.request);
        input.header().all(Role.PROPERTY).forEach(typed::addValues);
        return typed;
    }

    private void survey() {
        if (!surveyed) {
            table.survey(Source.UNCOUNTED);
            surveyed = true;
        }
        open.findings.throwErrors();
    }

    private void show(Row row, int[] fields, Rows visitor) {
        @Nullable Object[] cells = new Object[row.count()];
        if (table.readValues(row, cells)) {
            @Nullable Object[] values = new Object[table.properties.size()];
            for (int i = 0; i < cells.length; i++) {
                if (cells[i] != null) {
                    values[fields[row.position(i)]] = cells[i];
                }
            }
            visitor.accept(file.place(row.line()), values);
        }
    }
}
