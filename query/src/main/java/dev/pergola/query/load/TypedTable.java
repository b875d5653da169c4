package dev.pergola.query.load;

import dev.pergola.query.load.ImportSummary.ColumnSummary;
import dev.pergola.query.load.ImportSummary.FileSummary;
import dev.pergola.query.load.table.Column;
import dev.pergola.query.load.table.Header;
import dev.pergola.query.load.table.Row;
import dev.pergola.query.load.table.Table.Layout;
import dev.pergola.storage.value.Literals;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table whose cells become values. It is read twice: once to choose its columns' types, and once to load it. */
class TypedTable {
    /** So often a survey asks whether it may stop. */
    private static final int ROWS_PER_LOOK = 256;

    private static final Pattern ZONE_OPTION = Pattern.compile("(?i)\\{\\s*+timezone\\s*+:");

    final InputFile file;
    final Header header;
    final List<PropertyColumn> properties = new ArrayList<>();
    /** Those of the properties, and of any other column whose cells matter. */
    final List<ColumnSurvey> surveys = new ArrayList<>();

    private final ImportRequest request;
    private final RowCheck check;
    private final List<ColumnSurvey> unnamed = new ArrayList<>();
    private final @Nullable PropertyColumn[] propertiesByCell;

    /** Columns of declared numbers, whose survey of the decimal mark goes on only when a cell is not plain. */
    private ColumnSurvey[] putOff = {};

    private long rowsSurveyed;

    private long rows;
    private boolean doubted;
    private long shortRows;
    private long firstShortLine;

    TypedTable(InputFile file, ImportRequest request) {
        this.file = file;
        this.header = file.header();
        this.request = request;
        this.check = new RowCheck(file);
        this.propertiesByCell = new PropertyColumn[header.columns().size()];
    }

    /** Makes a column a property, unless it has no name. */
    final void addValues(Column column) {
        if (column.name().isEmpty()) {
            unnamed.add(ColumnSurvey.ofPresence(column));
        } else if (column.type() == null && file.table().layout() == Layout.JSON) {
            addProperty(column.name(), ColumnSurvey.ofTypedValues(column, request, header.exact()));
        } else {
            addProperty(
                    column.name(),
                    header.exact() ? ColumnSurvey.ofExported(column) : ColumnSurvey.ofValues(column, request));
        }
    }

    final void addProperty(String name, ColumnSurvey survey) {
        PropertyColumn property = new PropertyColumn(name, survey);
        surveys.add(survey);
        properties.add(property);
        propertiesByCell[survey.column.position()] = property;
    }

    /** Comes after the columns are added. A document may have a column for each type that a property takes. */
    final void checkHeader() {
        Set<String> names = new HashSet<>();
        for (PropertyColumn property : properties) {
            if (!names.add(property.name) && header.line() > 0 && !header.exact()) {
                file.error(header.line(), "two columns are named " + property.name + ". Rename one.");
            }
        }
        for (String cell : header.cells()) {
            if (!header.exact() && ZONE_OPTION.matcher(cell).find()) {
                file.warn(
                        header.line(),
                        "the time zone in " + Literals.show(cell)
                                + " is not applied: a time without an offset is UTC.");
            }
        }
        if (header.titleRows() > 0) {
            file.warn(
                    header.line(),
                    "this is taken for the header, and the "
                            + (header.titleRows() == 1 ? "row above it is" : header.titleRows() + " rows above it are")
                            + " left out.");
        }
    }

    /** Reads every cell that has a say in a type, and chooses the types. */
    final void survey(LongConsumer moreBytesRead) {
        List<ColumnSurvey> open = Stream.concat(unnamed.stream(), surveys.stream())
                .filter(ColumnSurvey::needsCells)
                .toList();
        BooleanSupplier settled = () -> file.table().layout() != Layout.LIST
                && open.stream().allMatch(survey -> survey.isClosed() || survey.mayWait());
        long[] unread = {file.table().bytes()};
        LongConsumer counted = moreBytesRead.andThen(bytes -> unread[0] -= bytes);
        if (open.isEmpty() || settled.getAsBoolean() || !surveyUntil(settled, open, counted)) {
            putOff = open.stream().filter(survey -> !survey.isClosed()).toArray(ColumnSurvey[]::new);
            moreBytesRead.accept(Math.max(0, unread[0]));
        }
        chooseTypes(surveys);
        for (ColumnSurvey survey : unnamed) {
            if (survey.firstCell != null) {
                file.warn(header.line(), "column " + (survey.column.position() + 1) + " has no name, and is left out.");
            }
        }
        if (file.table().layout() == Layout.LIST) {
            properties.removeIf(property -> property.survey.needsCells() && property.survey.firstCell == null);
        }
    }

    /** Shows each row that is in order to the loader, and each that is rejected to the other. */
    final void readRows(Consumer<Row> loader, Consumer<Row> rejected, LongConsumer moreBytesRead) {
        int fullSize = file.table().layout() == Layout.DELIMITED ? propertiesByCell.length : 0;
        file.read(
                this::typesOf,
                row -> {
                    if (!hasPlainNumbers(row)) {
                        List<ColumnSurvey> resumed = List.of(putOff);
                        putOff = new ColumnSurvey[0];
                        surveyUntil(() -> false, resumed, bytes -> moreBytesRead.accept(0));
                        chooseTypes(resumed);
                    }
                    rows++;
                    String fault = check.fault(row);
                    if (fault != null) {
                        file.reject(row, fault);
                        rejected.accept(row);
                    } else {
                        if (row.size() < fullSize && shortRows++ == 0) {
                            firstShortLine = row.line();
                        }
                        String doubt = row.doubt();
                        if (doubt != null && !doubted) {
                            doubted = true;
                            file.warn(row.line(), doubt);
                        }
                        loader.accept(row);
                    }
                    return !file.findings().hasEnoughErrors();
                },
                moreBytesRead);
        if (shortRows > 0) {
            file.warn(
                    firstShortLine,
                    (shortRows == 1 ? "this row has" : "this row and " + (shortRows - 1) + " more have")
                            + " fewer fields than the header. The missing ones are read as empty.");
        } else if (rows == 0 && !header.exact()) {
            file.warn(header.line(), "there are no rows below the header.");
        }
    }

    /**
     * Gives each of the row's {@linkplain Row#count cells} its value, or null for none. Says whether they all fit their
     * types; if not, the row is rejected.
     */
    final boolean readValues(Row row, @Nullable Object[] values) {
        boolean fit = true;
        for (int i = 0; i < row.count(); i++) {
            int cell = row.position(i);
            PropertyColumn property = cell < propertiesByCell.length ? propertiesByCell[cell] : null;
            Object value = property == null ? null : property.read(row);
            if (value == null && property != null && property.isMisfit(row)) {
                file.reject(row, property.misfit(row));
                fit = false;
            }
            values[i] = value;
        }
        return fit;
    }

    /**
     * The value of a cell such as {@code 2.500} or {@code 01/02/2024}, whose meaning depends on the rest of its file. Null
     * for other cells, and where a row's cells may have slipped out of their columns.
     */
    final @Nullable Object respelled(Row row, int cell) {
        PropertyColumn property =
                row.filledSize() <= propertiesByCell.length && !row.isEmpty(cell) ? propertiesByCell[cell] : null;
        if (property == null || row.value(cell) != null) {
            return null;
        }
        CellType type = property.survey.type;
        String text = row.text(cell);
        boolean depends = type instanceof CellType.Numbers numbers
                ? text.contains(",") || (text.contains(".") && numbers.mark() == DecimalMark.COMMA)
                : type instanceof CellType.Dates
                        && Timestamps.read(row.chars(), row.from(cell), row.until(cell)) == null;
        return depends ? property.read(row) : null;
    }

    final FileSummary summary() {
        List<ColumnSummary> columns = properties.stream()
                .map(property -> new ColumnSummary(property.name, property.survey.type.describe()))
                .toList();
        return new FileSummary(file.name(), rows, columns);
    }

    final long rows() {
        return rows;
    }

    /** The types as which a column's cells are read while rows load. */
    List<CellType> typesOf(int cell) {
        PropertyColumn property = propertiesByCell[cell];
        return property == null ? List.of() : List.of(property.survey.type);
    }

    private boolean hasPlainNumbers(Row row) {
        for (ColumnSurvey survey : putOff) {
            if (!survey.isPlain(row)) {
                return false;
            }
        }
        return true;
    }

    /** Shows the surveys the rows that they have not seen, and says whether it came to the end. */
    private boolean surveyUntil(BooleanSupplier settled, List<ColumnSurvey> open, LongConsumer moreBytesRead) {
        @Nullable ColumnSurvey[] byCell = new ColumnSurvey[propertiesByCell.length];
        open.forEach(survey -> byCell[survey.column.position()] = survey);
        long[] read = {0};
        boolean[] stopped = {false};
        file.read(
                // The first rows rule out most types.
                cell -> byCell[cell] == null || read[0] < ROWS_PER_LOOK ? List.of() : byCell[cell].typesOnTrial(),
                row -> {
                    if (++read[0] > rowsSurveyed) {
                        see(row, byCell);
                        stopped[0] = read[0] % ROWS_PER_LOOK == 0 && settled.getAsBoolean();
                    }
                    return !stopped[0];
                },
                moreBytesRead);
        rowsSurveyed = read[0];
        return !stopped[0];
    }

    private void chooseTypes(List<ColumnSurvey> chosen) {
        TypeChoice choice = new TypeChoice(file, surveys);
        chosen.forEach(survey -> survey.type = choice.typeOf(survey));
    }

    private void see(Row row, @Nullable ColumnSurvey[] byCell) {
        if (check.fault(row) == null) {
            for (int i = 0; i < row.count(); i++) {
                int cell = row.position(i);
                ColumnSurvey survey = cell < byCell.length ? byCell[cell] : null;
                if (survey != null) {
                    survey.see(row);
                }
            }
        }
    }
}
