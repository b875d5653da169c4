package dev.pergola.query.load;

import dev.pergola.query.load.ImportSummary.ColumnSummary;
import dev.pergola.query.load.ImportSummary.FileSummary;
import dev.pergola.query.load.table.Column;
import dev.pergola.query.load.table.Column.Role;
import dev.pergola.query.load.table.Header;
import dev.pergola.query.load.table.Row;
import dev.pergola.query.load.table.UnreadableTable;
import dev.pergola.storage.bulk.ElementSink;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A table whose rows are vertices or edges. It is read twice: once to choose its columns' types, and once to load it. */
abstract class ElementTable {
    static final String ID_PROPERTY = "id";

    final InputFile file;
    final Header header;
    final List<PropertyColumn> properties = new ArrayList<>();
    /** Those of the properties, and of any other column whose cells matter. */
    final List<ColumnSurvey> surveys = new ArrayList<>();
    /** The columns that give labels. */
    final List<Column> labelColumns = new ArrayList<>();

    private final List<ColumnSurvey> unnamed = new ArrayList<>();
    private int[] propertyIds = {};
    private @Nullable Object[] values = {};
    private long rows;
    private long shortRows;
    private long firstShortLine;

    ElementTable(InputFile file, boolean labelled, ImportRequest request) {
        this.file = file;
        this.header = file.table().header();
        for (Column column : header.columns()) {
            if (column.role() == Role.LABEL || (column.role() == Role.PLAIN_LABEL && !labelled)) {
                labelColumns.add(column);
            } else if (column.role() == Role.ID) {
                boolean integerOrOpen = column.type() == null || column.type() == ValueKind.INTEGER;
                addIdColumn(integerOrOpen ? ColumnSurvey.ofIds(column) : ColumnSurvey.ofValues(column, request));
            } else if (column.role() == Role.PROPERTY && column.name().isEmpty()) {
                unnamed.add(ColumnSurvey.ofPresence(column));
            } else if (column.role() == Role.PROPERTY || column.role() == Role.PLAIN_LABEL) {
                addProperty(column.name(), ColumnSurvey.ofValues(column, request));
            }
        }
        checkHeader();
    }

    /** The labels that the whole file shares, in lower case; empty if they vary by row. */
    abstract List<String> sharedLabels();

    /** Prepares to load, and returns what turns a row into an element of the sink. */
    abstract Consumer<Row> start(ElementSink sink);

    /** Hears of a row that was refused. */
    void skip(Row row, ElementSink sink) {}

    /** Reads every cell that has a say in a type, and chooses the types. */
    void survey(LongConsumer moreBytesRead) {
        List<ColumnSurvey> open = new ArrayList<>(unnamed);
        surveys.stream().filter(ColumnSurvey::needsCells).forEach(open::add);
        if (open.isEmpty()) {
            moreBytesRead.accept(file.table().bytes());
        } else {
            ColumnSurvey[] each = open.toArray(ColumnSurvey[]::new);
            read(row -> see(row, each), moreBytesRead);
        }
        TypeChoice choice = new TypeChoice(file, surveys);
        surveys.forEach(survey -> survey.type = choice.typeOf(survey));
        for (ColumnSurvey survey : unnamed) {
            if (survey.firstCell != null) {
                file.warn(header.line(), "column " + (survey.column.position() + 1) + " has no name, and is left out.");
            }
        }
    }

    void load(ElementSink sink, LongConsumer moreBytesRead) {
        Consumer<Row> loader = named(header.line(), () -> {
            nameProperties(sink);
            return start(sink);
        });
        if (loader != null) {
            read(row -> loadRow(row, loader, sink), moreBytesRead);
        }
        if (shortRows > 0) {
            file.warn(
                    firstShortLine,
                    (shortRows == 1 ? "this row has" : "this row and " + (shortRows - 1) + " more have")
                            + " fewer fields than the header. The missing ones are read as empty.");
        } else if (rows == 0) {
            file.warn(header.line(), "there are no rows below the header.");
        }
    }

    FileSummary summary() {
        List<ColumnSummary> columns = properties.stream()
                .map(property -> new ColumnSummary(property.name, property.survey.type.describe()))
                .toList();
        return new FileSummary(file.path().toString(), rows, columns);
    }

    final long rows() {
        return rows;
    }

    final int propertyId(PropertyColumn property) {
        return propertyIds[properties.indexOf(property)];
    }

    final PropertyMap propertiesOf(Row row) {
        for (int i = 0; i < values.length; i++) {
            values[i] = properties.get(i).read(row, file);
        }
        return values.length == 0 ? PropertyMap.EMPTY : PropertyMap.of(propertyIds, values);
    }

    /** The result of adding names to the graph, or null if it refuses one, which is reported. */
    final <T> @Nullable T named(long line, Supplier<T> naming) {
        try {
            return naming.get();
        } catch (CodedException refused) {
            file.error(line, String.valueOf(refused.getMessage()));
            return null;
        }
    }

    static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** An ID column with no name gives way to a column that is called {@code id}: it then only links the files. */
    private void addIdColumn(ColumnSurvey survey) {
        String name = survey.column.name();
        if (!name.isEmpty()) {
            addProperty(name, survey);
        } else if (header.all(Role.PROPERTY).stream()
                .noneMatch(other -> other.name().equalsIgnoreCase(ID_PROPERTY))) {
            addProperty(ID_PROPERTY, survey);
        } else {
            surveys.add(survey);
            file.warn(header.line(), "the ID column is not stored, because another column is named id.");
        }
    }

    private void addProperty(String name, ColumnSurvey survey) {
        surveys.add(survey);
        properties.add(new PropertyColumn(name, survey));
    }

    private void checkHeader() {
        Set<String> names = new HashSet<>();
        for (PropertyColumn property : properties) {
            if (!names.add(property.name)) {
                file.error(header.line(), "two columns are named " + property.name + ". Rename one.");
            }
        }
        for (Role role : List.of(Role.ID, Role.SOURCE, Role.TARGET)) {
            if (header.all(role).size() > 1) {
                file.error(
                        header.line(), "more than one column is marked as the " + folded(role.name()) + ". Keep one.");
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

    /** Names that differ only in letter case are one property, unless one file has both. */
    private void nameProperties(ElementSink sink) {
        Map<String, Long> spellings = properties.stream()
                .collect(Collectors.groupingBy(column -> folded(column.name), Collectors.counting()));
        propertyIds = properties.stream()
                .mapToInt(column -> sink.property(column.name, spellings.getOrDefault(folded(column.name), 0L) > 1))
                .toArray();
        values = new Object[propertyIds.length];
    }

    private boolean see(Row row, ColumnSurvey[] open) {
        if (!hasExtraFields(row)) {
            for (ColumnSurvey survey : open) {
                survey.see(row);
            }
        }
        return true;
    }

    private boolean loadRow(Row row, Consumer<Row> loader, ElementSink sink) {
        rows++;
        int expected = header.columns().size();
        if (hasExtraFields(row)) {
            file.error(
                    row.line(),
                    "the row has " + row.filledSize() + " fields, and the header has " + expected
                            + ". Put quotes around a value that holds the delimiter.");
            skip(row, sink);
        } else {
            if (row.size() < expected && shortRows++ == 0) {
                firstShortLine = row.line();
            }
            loader.accept(row);
        }
        return !file.findings().hasEnoughErrors();
    }

    private boolean hasExtraFields(Row row) {
        return row.size() > header.columns().size()
                && row.filledSize() > header.columns().size();
    }

    private void read(Predicate<Row> visitor, LongConsumer moreBytesRead) {
        try {
            file.table().read(visitor, moreBytesRead);
        } catch (UnreadableTable fault) {
            file.error(fault.line(), fault.problem());
            file.findings().throwErrors();
        }
    }
}
