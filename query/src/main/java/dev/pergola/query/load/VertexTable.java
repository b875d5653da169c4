package dev.pergola.query.load;

import dev.pergola.query.load.table.Column.Role;
import dev.pergola.query.load.table.Row;
import dev.pergola.query.load.table.Table.Layout;
import dev.pergola.storage.bulk.ElementSink;
import dev.pergola.storage.bulk.IdSpace;
import dev.pergola.storage.bulk.InputElement.NewVertex;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.value.ValueKind;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table with a vertex in each row. */
final class VertexTable extends ElementTable {
    /** Each gets an index. A column with more holds names rather than labels. */
    private static final int MAX_FIRST_LABELS = 1000;

    private static final int MAX_CACHED_LABELLINGS = 4096;

    /** A vertex's labels, and the spaces in which they let edges find it. */
    private record Labelling(IntList labels, List<IdSpace> spaces) {}

    final ColumnSurvey ids;

    private final List<String> givenLabels;
    private final IdSpaces spaces;
    private final Map<Object, Labelling> labellings = new HashMap<>();
    private final IntSet firstLabels = new IntOpenHashSet();
    private int idProperty = NameTable.UNKNOWN;
    private @Nullable NewVertex last;

    VertexTable(InputFile file, List<String> givenLabels, ImportRequest request, IdSpaces spaces) {
        super(
                file,
                !givenLabels.isEmpty()
                        || isGephis(file)
                        || (file.table().layout() == Layout.JSON && request.nodeLabel() != null),
                request);
        this.givenLabels = givenLabels;
        this.spaces = spaces;
        this.ids = surveys.stream()
                .filter(survey -> survey.column.role() == Role.ID)
                .findFirst()
                .orElseThrow();
        if (!header.all(Role.SOURCE).isEmpty() || !header.all(Role.TARGET).isEmpty()) {
            file.error(header.line(), "the header has an end point, so this file holds edges. Pass it with --edges.");
        }
    }

    @Override
    List<?> meaning() {
        return List.of(sharedLabels(), labelColumns);
    }

    @Override
    List<String> sharedLabels() {
        List<String> labels = givenLabels.isEmpty() && labelColumns.isEmpty() ? List.of(file.stem()) : givenLabels;
        return labels.stream().map(ElementTable::folded).toList();
    }

    boolean mayHaveLabel(String label) {
        return !labelColumns.isEmpty() || sharedLabels().contains(folded(label));
    }

    boolean hasIntegerIds() {
        return ids.type.kind() == ValueKind.INTEGER || (ids.column.type() == null && ids.firstCell == null);
    }

    /** The property that stores the ID, if one does. */
    @Nullable
    PropertyColumn idColumn() {
        return properties.stream()
                .filter(property -> property.survey.equals(ids))
                .findFirst()
                .orElse(null);
    }

    @Override
    Consumer<Row> start(ElementSink sink) {
        PropertyColumn stored = idColumn();
        idProperty = stored == null ? NameTable.UNKNOWN : propertyId(stored);
        return row -> {
            PropertyMap values = propertiesOf(row);
            if (values == null) {
                skip(row, sink);
            } else {
                add(row, sink, values);
            }
        };
    }

    @Override
    void load(ElementSink sink, LongConsumer moreBytesRead) {
        super.load(sink, moreBytesRead);
        if (labelsLookLikeCaptions(1)) {
            file.warn(
                    header.line(),
                    "most vertices get a label of their own, as from Gephi's captions. " + labelAdvice());
        }
        if (last != null
                && file.table().layout().isSpreadsheet()
                && last.id() instanceof String id
                && RowCheck.TOTAL.matcher(id).matches()) {
            file.findings().warn(last.place(), "the last row looks like a row of totals, and is now a vertex.");
        }
    }

    /** If the import is to fail, the vertex is still made known, so that each of its edges is not one more error. */
    @Override
    void skip(Row row, ElementSink sink) {
        if (!file.findings().divertsRejects() && !row.isEmpty(ids.column.position())) {
            add(row, sink, PropertyMap.EMPTY);
        }
    }

    /** Gephi exports every table with this column, and its {@code Label} is a caption. */
    private static boolean isGephis(InputFile file) {
        return file.header().columns().stream().anyMatch(column -> column.answersTo("timeset"));
    }

    private void add(Row row, ElementSink sink, PropertyMap values) {
        int cell = ids.column.position();
        Object number = ids.type.kind() == ValueKind.INTEGER ? ids.type.read(row, cell) : null;
        Labelling labelling = labelling(row, sink);
        if (labelling != null) {
            // An export keeps vertices without a label as they are.
            if (!labelling.labels().isEmpty()) {
                labelUses.add(labelling.labels().getInt(0));
            }
            last = new NewVertex(
                    file.place(row.line()),
                    labelling.labels(),
                    values,
                    number == null ? row.text(cell) : number,
                    labelling.spaces(),
                    idProperty);
            sink.add(last);
        }
    }

    private @Nullable Labelling labelling(Row row, ElementSink sink) {
        Object cells = labelColumns.size() == 1
                ? LabelCells.key(row, labelColumns.get(0))
                : labelColumns.isEmpty()
                        ? ""
                        : labelColumns.stream()
                                .map(column -> LabelCells.key(row, column))
                                .toList();
        Labelling labelling = labellings.get(cells);
        if (labelling == null) {
            labelling = named(row, () -> newLabelling(row, sink));
            if (labelling == null) {
                return null;
            } else if (!header.exact()
                    && firstLabels.add(labelling.labels().getInt(0))
                    && firstLabels.size() > MAX_FIRST_LABELS) {
                file.error(
                        row.line(), "the file is past the limit of " + MAX_FIRST_LABELS + " labels. " + labelAdvice());
                file.findings().throwErrors();
            } else if (labellings.size() < MAX_CACHED_LABELLINGS) {
                labellings.put(cells, labelling);
            }
        }
        return labelling;
    }

    private Labelling newLabelling(Row row, ElementSink sink) {
        List<String> inCells = labelColumns.stream()
                .flatMap(column -> labelCells.read(row, column, true).stream())
                .toList();
        List<String> outside =
                givenLabels.isEmpty() && inCells.isEmpty() && !header.exact() ? List.of(file.stem()) : givenLabels;
        int[] labels = Stream.concat(
                        outside.stream().map(label -> sink.label(ElementKind.VERTEX, label, false)),
                        inCells.stream().map(label -> sink.label(ElementKind.VERTEX, label, true)))
                .mapToInt(Integer::intValue)
                .distinct()
                .toArray();
        List<String> names = Stream.concat(outside.stream(), inCells.stream()).toList();
        return new Labelling(IntList.of(labels), spaces.of(this, names));
    }

    private String labelAdvice() {
        if (hasPlainLabelColumn() && file.table().layout() == Layout.JSON) {
            return "If the key label holds names, add --label Label: the key is then a property.";
        }
        return hasPlainLabelColumn()
                ? "If the column label holds names, pass the file as --nodes Label=FILE: the column is then a property."
                : "If the label column holds names, rename it to make it a property.";
    }
}
