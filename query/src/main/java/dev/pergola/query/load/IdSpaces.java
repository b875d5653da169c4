package dev.pergola.query.load;

import dev.pergola.query.load.table.Column;
import dev.pergola.storage.bulk.ElementSink;
import dev.pergola.storage.bulk.IdSpace;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.value.ValueKind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides among which vertices each end point is looked up: those with a label, if the request names one; else those of
 * the ID space in the header; else those of all files that name no space.
 */
final class IdSpaces {
    private static final String NAME_THE_ENDS = "Files that name no ID space share one. If IDs are unique only within a"
            + " label, name the labels at each end of the edges, as in --edges BOUGHT:Customer:Product=FILE.";
    private static final String MAKE_DISTINCT = "Remove one of the rows, or change its ID.";

    private final ImportRequest request;
    private final boolean hasEdges;
    private final boolean hasData;
    private final List<VertexTable> tables = new ArrayList<>();
    private final Map<String, Space> named = new HashMap<>();
    private final Map<String, Space> byLabel = new HashMap<>();
    private @Nullable Space shared;
    private int count;

    /** With {@code hasData}, the graph has vertices already. */
    IdSpaces(ImportRequest request, boolean hasEdges, boolean hasData) {
        this.hasEdges = hasEdges;
        this.hasData = hasData;
        this.request = request;
    }

    /** Comes before any end point is asked for. */
    void declare(List<VertexTable> vertexTables) {
        tables.addAll(vertexTables);
        for (VertexTable table : tables) {
            String name = table.ids.column.space();
            if (name != null && !named.containsKey(ElementTable.folded(name))) {
                named.put(
                        ElementTable.folded(name),
                        new Space(
                                name,
                                "of the ID space " + name,
                                other -> name.equalsIgnoreCase(other.ids.column.space())));
            }
        }
    }

    boolean isVertexLabel(String word) {
        String folded = ElementTable.folded(word);
        return named.containsKey(folded)
                || tables.stream().anyMatch(table -> table.sharedLabels().contains(folded));
    }

    /** A space that no vertex file declares is taken for a label. */
    Space ofEnd(EdgeTable edges, Column column, @Nullable String label) {
        Space declared =
                label == null && column.space() != null ? named.get(ElementTable.folded(column.space())) : null;
        String wanted = label == null ? column.space() : label;
        Space space = declared != null ? declared : wanted != null ? withLabel(wanted) : unnamed();
        if (space.members.isEmpty() && (createsVertices() || hasData)) {
            ColumnSurvey survey = ColumnSurvey.ofIds(column);
            edges.surveys.add(survey);
            space.ends.add(survey);
        } else if (space.members.isEmpty()) {
            edges.file.error(
                    edges.header.line(),
                    wanted == null
                            ? "the end points name no ID space, and the vertex files name several. Write them as"
                                    + " :START_ID(Space) and :END_ID(Space), or pass --edges LABEL:Source:Target=FILE."
                            : "no vertex file has the label or ID space " + wanted
                                    + ". Add that file with --nodes, or add --create-vertices.");
        }
        return space;
    }

    /** The spaces of a vertex with these labels. The shared one binds only if edges use it, or none are imported. */
    List<IdSpace> of(VertexTable table, List<String> labels) {
        List<IdSpace> spaces = new ArrayList<>();
        String name = table.ids.column.space();
        Space own = name == null ? shared : named.get(ElementTable.folded(name));
        if (own != null) {
            spaces.add(own.forVertices());
        } else if (!hasEdges) {
            spaces.add(new IdSpace(count + tables.indexOf(table), "", MAKE_DISTINCT, null));
        }
        labels.stream()
                .map(label -> byLabel.get(ElementTable.folded(label)))
                .filter(Objects::nonNull)
                .distinct()
                .forEach(space -> spaces.add(space.forVertices()));
        return List.copyOf(spaces);
    }

    private boolean createsVertices() {
        return request.createVertices() || request.format() == InputFormat.ADJACENCY || (tables.isEmpty() && !hasData);
    }

    private Space withLabel(String label) {
        return byLabel.computeIfAbsent(
                ElementTable.folded(label),
                unused -> new Space(label, "with the label " + label, table -> table.mayHaveLabel(label)));
    }

    private Space unnamed() {
        Predicate<VertexTable> namesNoSpace = table -> table.ids.column.space() == null;
        if (named.size() == 1 && tables.stream().noneMatch(namesNoSpace)) {
            return named.values().iterator().next();
        } else if (shared == null) {
            shared = new Space(request.defaultNodeLabel(), "", namesNoSpace);
        }
        return shared;
    }

    /** One space, with the tables that may have vertices in it. */
    final class Space {
        private final int number = count++;
        private final String label;
        private final String description;
        private final List<VertexTable> members;
        /** The columns that decide the type of the IDs where there are no members. */
        private final List<ColumnSurvey> ends = new ArrayList<>();

        private Space(String label, String description, Predicate<VertexTable> isMember) {
            this.label = label;
            this.description = description;
            this.members = tables.stream().filter(isMember).toList();
        }

        /** Known once the tables are surveyed. */
        boolean hasIntegerIds() {
            return members.stream().allMatch(VertexTable::hasIntegerIds)
                    && ends.stream().allMatch(end -> end.type.kind() == ValueKind.INTEGER || end.firstCell == null);
        }

        IdSpace forEdges(ElementSink sink) {
            PropertyColumn id = members.isEmpty() ? null : members.get(0).idColumn();
            IdSpace space = !createsVertices()
                    ? forVertices()
                    : new IdSpace(
                            number,
                            "",
                            "",
                            new IdSpace.Implied(
                                    sink.label(ElementKind.VERTEX, label, false),
                                    sink.property(id == null ? ElementTable.ID_PROPERTY : id.name, false)));
            // IDs that only link the files say nothing about stored vertices.
            return !sink.hasData() || (id == null && !members.isEmpty())
                    ? space
                    : space.orAmong(new IdSpace.Stored(storedLabels(), id == null ? null : id.name));
        }

        /** A named space covers the labels of its files. The shared one, and one whose labels vary by row, cover all. */
        private List<String> storedLabels() {
            if (byLabel.containsValue(this)) {
                return List.of(label);
            } else if (equals(shared)
                    || members.stream().anyMatch(table -> table.sharedLabels().isEmpty())) {
                return List.of();
            }
            return members.stream().map(table -> table.sharedLabels().get(0)).toList();
        }

        private IdSpace forVertices() {
            boolean spansLabels = description.isEmpty()
                    && (members.stream()
                                            .map(VertexTable::sharedLabels)
                                            .distinct()
                                            .count()
                                    > 1
                            || members.stream().anyMatch(table -> !table.labelColumns.isEmpty()));
            return new IdSpace(
                    number,
                    description.isEmpty() ? "is in no vertex file." : "is no vertex " + description + ".",
                    spansLabels ? NAME_THE_ENDS : MAKE_DISTINCT,
                    null);
        }
    }
}
