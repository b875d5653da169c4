package dev.pergola.query.load;

import dev.pergola.query.load.table.Column;
import dev.pergola.query.load.table.Column.Role;
import dev.pergola.query.load.table.Row;
import dev.pergola.storage.bulk.ElementSink;
import dev.pergola.storage.bulk.IdSpace;
import dev.pergola.storage.bulk.InputElement.NewEdge;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.PropertyMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A table with an edge in each row. */
final class EdgeTable extends ElementTable {
    private static final CellType INTEGER_IDS = new CellType.Ids(true);

    /** One end's column, and how its cells are looked up. */
    private record End(String name, int cell, IdSpace space, boolean integers) {}

    private final @Nullable Column labelColumn;
    private final String fileLabel;
    private final IdSpaces.Space sourceSpace;
    private final IdSpaces.Space targetSpace;
    private final Map<String, Integer> labelsByCell = new HashMap<>();

    EdgeTable(InputFile file, EdgeFile given, ImportRequest request, IdSpaces spaces) {
        super(file, given.label() != null, request);
        String label = given.label();
        fileLabel = label == null ? labelInName(file.stem(), spaces) : label;
        labelColumn = label == null && !labelColumns.isEmpty() ? labelColumns.get(0) : null;
        for (Column column : labelColumns) {
            if (!column.equals(labelColumn)) {
                file.warn(
                        header.line(),
                        "column " + (column.position() + 1) + " is left out, because the label is already given.");
            }
        }
        sourceSpace = spaces.ofEnd(this, header.first(Role.SOURCE), given.sourceLabel());
        targetSpace = spaces.ofEnd(this, header.first(Role.TARGET), given.targetLabel());
    }

    @Override
    List<String> sharedLabels() {
        return labelColumn == null ? List.of(folded(fileLabel)) : List.of();
    }

    @Override
    Consumer<Row> start(ElementSink sink) {
        End source = end("source", Role.SOURCE, sourceSpace, sink);
        End target = end("target", Role.TARGET, targetSpace, sink);
        Integer onlyLabel =
                labelColumn == null ? Integer.valueOf(sink.label(ElementKind.EDGE, fileLabel, false)) : null;
        return row -> {
            Object from = id(row, source);
            Object to = id(row, target);
            Integer label = labelColumn == null ? onlyLabel : label(row, labelColumn, sink);
            PropertyMap values = propertiesOf(row);
            if (from != null && to != null && label != null) {
                sink.add(new NewEdge(file.place(row.line()), label, values, source.space(), from, target.space(), to));
            }
        };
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

    private End end(String name, Role role, IdSpaces.Space space, ElementSink sink) {
        return new End(name, header.first(role).position(), space.forEdges(sink), space.hasIntegerIds());
    }

    private @Nullable Object id(Row row, End end) {
        if (row.isEmpty(end.cell())) {
            file.error(row.line(), "the " + end.name() + " is empty. Give the edge both ends, or remove the row.");
            return null;
        }
        Object number = end.integers() ? INTEGER_IDS.read(row, end.cell()) : null;
        return number == null ? row.text(end.cell()) : number;
    }

    private @Nullable Integer label(Row row, Column column, ElementSink sink) {
        return labelsByCell.computeIfAbsent(
                row.text(column.position()).strip(),
                cell -> named(
                        row.line(),
                        () -> sink.label(ElementKind.EDGE, cell.isEmpty() ? fileLabel : cell, !cell.isEmpty())));
    }
}
