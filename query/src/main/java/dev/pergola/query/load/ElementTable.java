package dev.pergola.query.load;

import dev.pergola.query.load.table.Column;
import dev.pergola.query.load.table.Column.Role;
import dev.pergola.query.load.table.Contents;
import dev.pergola.query.load.table.Row;
import dev.pergola.storage.bulk.ElementSink;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table whose rows are vertices or edges. */
abstract class ElementTable extends TypedTable {
    static final String ID_PROPERTY = "id";

    /** The columns that give labels. */
    final List<Column> labelColumns = new ArrayList<>();

    final LabelCells labelCells;
    final LabelUses labelUses = new LabelUses();

    private int[] propertyIdsByCell = {};
    private boolean sharesProperties;
    private int[] ids = {};
    private @Nullable Object[] values = {};

    ElementTable(InputFile file, boolean labelled, ImportRequest request) {
        super(file, request);
        labelCells = new LabelCells(file);
        for (Column column : header.columns()) {
            if (column.role() == Role.LABEL || (column.role() == Role.PLAIN_LABEL && !labelled)) {
                labelColumns.add(column);
            } else if (column.role() == Role.ID) {
                boolean integerOrOpen = column.type() == null || column.type() == ValueKind.INTEGER;
                addIdColumn(integerOrOpen ? ColumnSurvey.ofIds(column) : ColumnSurvey.ofValues(column, request));
            } else if (column.role() == Role.PROPERTY || column.role() == Role.PLAIN_LABEL) {
                addValues(column);
            }
        }
        checkHeader();
        for (Role role : List.of(Role.ID, Role.SOURCE, Role.TARGET)) {
            if (header.all(role).size() > 1) {
                file.error(
                        header.line(), "more than one column is marked as the " + folded(role.name()) + ". Keep one.");
            }
        }
    }

    /** The labels that the whole file shares, in lower case; empty if they vary by row. */
    abstract List<String> sharedLabels();

    /** What its elements take from outside their rows. */
    abstract List<?> meaning();

    /** Prepares to load, and returns what turns a row into an element of the sink. */
    abstract Consumer<Row> start(ElementSink sink);

    /** Hears of a row that was rejected. */
    void skip(Row row, ElementSink sink) {}

    void load(ElementSink sink, LongConsumer moreBytesRead) {
        Consumer<Row> loader;
        try {
            nameProperties(sink);
            if (sink.hasData()) {
                compareWith(sink.stored());
            }
            loader = start(sink);
        } catch (CodedException refusedName) {
            file.error(header.line(), String.valueOf(refusedName.getMessage()));
            return;
        }
        readRows(loader, row -> skip(row, sink), moreBytesRead);
    }

    final int propertyId(PropertyColumn property) {
        return propertyIdsByCell[property.survey.column.position()];
    }

    /** Null if the row is rejected. */
    final @Nullable PropertyMap propertiesOf(Row row) {
        if (properties.isEmpty()) {
            return PropertyMap.EMPTY;
        } else if (values.length < row.count()) {
            values = new Object[row.count()];
        }
        if (!readValues(row, values)) {
            return null;
        }
        int count = 0;
        for (int i = 0; i < row.count(); i++) {
            count += values[i] == null ? 0 : 1;
        }
        ids = ids.length == count ? ids : new int[count];
        for (int i = 0, kept = 0; kept < count; i++) {
            if (values[i] != null) {
                ids[kept] = propertyIdsByCell[row.position(i)];
                values[kept++] = values[i];
            }
        }
        PropertyMap map = PropertyMap.of(ids, values);
        for (int i = 1; sharesProperties && i < count; i++) {
            if (map.idAt(i) == map.idAt(i - 1)) {
                file.reject(row, "one property is given twice. Keep one of its values.");
                return null;
            }
        }
        return map;
    }

    /** The result of adding a row's labels to the graph, or null if it refuses one, which rejects the row. */
    final <T> @Nullable T named(Row row, Supplier<T> naming) {
        try {
            return naming.get();
        } catch (CodedException refused) {
            file.reject(row, String.valueOf(refused.getMessage()));
            return null;
        }
    }

    /** Whether so many rows have a label of their own that the column may hold captions. An export's never does. */
    final boolean labelsLookLikeCaptions(int least) {
        return !header.exact() && hasPlainLabelColumn() && labelUses.lookLikeNames(least);
    }

    final boolean hasPlainLabelColumn() {
        return labelColumns.stream().anyMatch(column -> column.role() == Role.PLAIN_LABEL);
    }

    static String folded(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** An ID column with no name gives way to a column that is called {@code id}: it then only links the files. */
    private void addIdColumn(ColumnSurvey survey) {
        String name = survey.column.name();
        if (!name.isEmpty()) {
            addProperty(name, survey);
        } else if (header.exact()) {
            surveys.add(survey);
        } else if (header.all(Role.PROPERTY).stream()
                .noneMatch(other -> other.name().equalsIgnoreCase(ID_PROPERTY))) {
            addProperty(ID_PROPERTY, survey);
        } else {
            surveys.add(survey);
            file.warn(header.line(), "the ID column is not stored, because another column is named id.");
        }
    }

    /** A file sees only its own cells, so it may spell a label or type a column otherwise than the graph does. */
    private void compareWith(Schema stored) {
        ElementKind kind = header.contents() == Contents.EDGES ? ElementKind.EDGE : ElementKind.VERTEX;
        NameTable labels = stored.labels(kind);
        IntStream.range(0, labels.size()).mapToObj(labels::name).forEach(labelCells::expect);
        labelUses.ignoreBelow(labels.size());
        for (PropertyColumn column : properties) {
            ValueKind read = column.survey.type.kind();
            int held = stored.kindsHeld(kind, propertyId(column));
            List<ValueKind> kinds = Stream.of(ValueKind.values())
                    .filter(other -> (held & other.bit()) != 0)
                    .toList();
            if (column.isInferred()
                    && column.survey.column.role() != Role.ID
                    && !kinds.isEmpty()
                    && kinds.stream().noneMatch(other -> other.rank() == read.rank())) {
                file.warn(
                        header.line(),
                        "the column " + column.name + " has the type " + read.text()
                                + ", and the graph's values of that name have the type "
                                + kinds.get(0).text()
                                + ". If they are to compare, declare one type with --type " + column.name + "=TYPE.");
            }
        }
    }

    /** Names that differ only in letter case are one property, unless one file has both or is an export. */
    private void nameProperties(ElementSink sink) {
        Map<String, Long> spellings = properties.stream()
                .collect(Collectors.groupingBy(column -> folded(column.name), Collectors.counting()));
        propertyIdsByCell = new int[header.columns().size()];
        Set<Integer> distinct = new HashSet<>();
        for (PropertyColumn column : properties) {
            int id = sink.property(column.name, header.exact() || spellings.getOrDefault(folded(column.name), 0L) > 1);
            propertyIdsByCell[column.survey.column.position()] = id;
            sharesProperties |= !distinct.add(id);
        }
    }
}
