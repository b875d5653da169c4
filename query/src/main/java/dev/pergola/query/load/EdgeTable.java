package dev.pergola.query.load;

import dev.pergola.query.load.table.Column;
import dev.pergola.query.load.table.Column.Role;
import dev.pergola.query.load.table.Row;
import dev.pergola.storage.bulk.ElementSink;
import dev.pergola.storage.bulk.IdSpace;
import dev.pergola.storage.bulk.InputElement.NewEdge;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.PropertyMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table with an edge in each row. */
final class EdgeTable extends ElementTable {
    /** A few edges may well each have a label of their own. */
    private static final int SUSPICIOUS_LABELS = 10;

    private static final CellType INTEGER_IDS = new CellType.Ids(true);

    /** One end's column, and how its cells are looked up. */
    private record End(int cell, IdSpace space, boolean integers) {}

    /** Those of the source and the target, in lower case, if the request names any. */
    final List<String> endLabels;

    private final @Nullable Column labelColumn;
    private final String fileLabel;
    private final List<String> outsideLabels;
    private final IdSpaces.Space sourceSpace;
    private final IdSpaces.Space targetSpace;
    private final Map<Object, Integer> labelsByCell = new HashMap<>();

    EdgeTable(InputFile file, EdgeFile given, ImportRequest request, IdSpaces spaces) {
        super(GephiTypes.asProperty(file, given.label() != null), given.label() != null, request);
        String label = given.label();
        fileLabel = label != null
                ? label
                : request.edgeLabel() != null ? request.edgeLabel() : labelInName(file.stem(), spaces);
        labelColumn = label == null && !labelColumns.isEmpty() ? labelColumns.get(0) : null;
        for (Column column : labelColumns) {
            if (!column.equals(labelColumn)) {
                file.warn(
                        header.line(),
                        "column " + (column.position() + 1) + " is left out, because the label is already given.");
            }
        }
        endLabels = given.sourceLabel() == null && given.targetLabel() == null
                ? List.of()
                : Stream.of(given.sourceLabel(), given.targetLabel())
                        .map(end -> end == null ? "" : folded(end))
                        .toList();
        outsideLabels = Stream.of(given.sourceLabel(), given.targetLabel())
                .map(end -> end == null || spaces.isVertexLabel(end) ? "" : folded(end))
                .toList();
        sourceSpace = spaces.ofEnd(this, header.first(Role.SOURCE), given.sourceLabel());
        targetSpace = spaces.ofEnd(this, header.first(Role.TARGET), given.targetLabel());
    }

    /** Whether the request names other ends than the header does. */
    boolean overridesHeader() {
        return !endLabels.isEmpty()
                && (overrides(endLabels.get(0), Role.SOURCE) || overrides(endLabels.get(1), Role.TARGET));
    }

    private boolean overrides(String label, Role end) {
        String space = header.first(end).space();
        return space != null && !label.isEmpty() && !label.equals(folded(space));
    }

    /** An end's label that the import's own vertices have may only say what would be found anyway. */
    @Override
    List<?> meaning() {
        return List.of(sharedLabels(), outsideLabels);
    }

    @Override
    void load(ElementSink sink, LongConsumer moreBytesRead) {
        super.load(sink, moreBytesRead);
        if (labelsLookLikeCaptions(SUSPICIOUS_LABELS)) {
            file.warn(
                    header.line(),
                    "most edges get a label of their own. If those are captions, pass the file as --edges LABEL=FILE: they are then a property.");
        }
    }

    @Override
    List<String> sharedLabels() {
        return labelColumn == null ? List.of(folded(fileLabel)) : List.of();
    }

    @Override
    Consumer<Row> start(ElementSink sink) {
        End source = end(Role.SOURCE, sourceSpace, sink);
        End target = end(Role.TARGET, targetSpace, sink);
        Integer onlyLabel =
                labelColumn == null ? Integer.valueOf(sink.label(ElementKind.EDGE, fileLabel, false)) : null;
        return row -> {
            Integer label = labelColumn == null ? onlyLabel : label(row, labelColumn, sink);
            PropertyMap values = propertiesOf(row);
            if (label != null && values != null) {
                labelUses.add(label);
                sink.add(new NewEdge(
                        file.place(row.line()),
                        label,
                        values,
                        source.space(),
                        id(row, source),
                        target.space(),
                        id(row, target)));
            }
        };
    }

    @Override
    List<CellType> typesOf(int cell) {
        Role role = header.columns().get(cell).role();
        boolean integerEnd = (role == Role.SOURCE && sourceSpace.hasIntegerIds())
                || (role == Role.TARGET && targetSpace.hasIntegerIds());
        return integerEnd ? List.of(INTEGER_IDS) : super.typesOf(cell);
    }

    /** {@code Person_knows_Person} gives {@code knows}, if its outer words look like labels or are the import's. */
    private static String labelInName(String stem, IdSpaces spaces) {
        int first = stem.indexOf('_');
        int last = stem.lastIndexOf('_');
        boolean betweenLabels = last > first + 1
                && isLabel(stem.substring(0, first), spaces)
                && isLabel(stem.substring(last + 1), spaces);
        return betweenLabels ? stem.substring(first + 1, last) : stem;
    }

    private static boolean isLabel(String word, IdSpaces spaces) {
        return spaces.isVertexLabel(word) || word.matches("\\p{Lu}.*\\p{Ll}.*");
    }

    private End end(Role role, IdSpaces.Space space, ElementSink sink) {
        return new End(header.first(role).position(), space.forEdges(sink), space.hasIntegerIds());
    }

    private static Object id(Row row, End end) {
        Object number = end.integers() ? INTEGER_IDS.read(row, end.cell()) : null;
        return number == null ? row.text(end.cell()) : number;
    }

    private @Nullable Integer label(Row row, Column column, ElementSink sink) {
        Object cell = LabelCells.key(row, column);
        Integer known = labelsByCell.get(cell);
        return known != null
                ? known
                : labelsByCell.computeIfAbsent(
                        cell,
                        unused -> named(row, () -> {
                            List<String> labels = labelCells.read(row, column, false);
                            if (labels.size() > 1) {
                                throw new CodedException(
                                        ErrorCode.IMPORT_ERROR,
                                        "an edge has one label, and this has several. Keep one.");
                            }
                            return sink.label(
                                    ElementKind.EDGE, labels.isEmpty() ? fileLabel : labels.get(0), !labels.isEmpty());
                        }));
    }
}
