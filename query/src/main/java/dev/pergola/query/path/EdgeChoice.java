package dev.pergola.query.path;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.access.AccessPaths;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.Direction;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The edges that a pattern may follow.
 *
 * @param labels the labels, or {@code ANY_LABEL} alone
 * @param edge the slot for one edge
 * @param conditions what each edge of a quantified pattern must meet
 * @param columns the slots to fill that have {@code edge} as their source: the edge itself, and its properties
 * @param ends the slots for an edge's two vertices, if the conditions or a weight read them
 */
public record EdgeChoice(
        Heading heading,
        IntList labels,
        Slot edge,
        List<Expr> conditions,
        List<Slot> columns,
        @Nullable Ends ends) {
    /** The vertex that an edge is followed from, and the one that it leads to. */
    public record Ends(Slot near, Slot far) {}

    public EdgeChoice(Heading heading, IntList labels, Slot edge, List<Expr> conditions, List<Slot> columns) {
        this(heading, labels, edge, conditions, columns, null);
    }

    public EdgeChoice reversed() {
        return new EdgeChoice(
                heading.reversed(),
                labels,
                edge,
                conditions,
                columns,
                ends == null ? null : new Ends(ends.far, ends.near));
    }

    public EdgeChoice filling(List<Slot> newColumns) {
        return new EdgeChoice(heading, labels, edge, conditions, newColumns, ends);
    }

    /** For {@code AdjacencyCursor.openAmong}; null unless there are several. */
    @Nullable
    BitSet severalLabels() {
        if (labels.size() < 2) {
            return null;
        }
        BitSet several = new BitSet();
        for (int i = 0; i < labels.size(); i++) {
            several.set(labels.getInt(i));
        }
        return several;
    }

    /** The rows that following them from a vertex with a label scans, for want of an index. See {@link AccessPaths}. */
    public long scannedRows(int vertexLabel, AccessPaths paths) {
        if (paths.storesEdges()) {
            return 0;
        }
        long rows = 0;
        for (Direction direction : heading.directions()) {
            for (int label : labels) {
                rows += paths.scannedToExpand(vertexLabel, label, direction);
            }
        }
        return rows;
    }

    /** Whether a search that has the choice may also go from the far end. It does not if that would take a scan. */
    public boolean isReversible(AccessPaths paths) {
        return paths.storesEdges() || reversed().scannedRows(GraphReader.ANY_LABEL, paths) == 0;
    }

    /** A choice with no conditions that takes in all of these. */
    public static EdgeChoice covering(List<EdgeChoice> choices) {
        EdgeChoice first = choices.get(0);
        boolean oneHeading = choices.stream().allMatch(choice -> choice.heading == first.heading);
        IntList labels = IntArrayList.toList(choices.stream()
                .flatMapToInt(choice -> choice.labels.intStream())
                .distinct()
                .sorted());
        return new EdgeChoice(
                oneHeading ? first.heading : Heading.EITHER,
                labels.contains(GraphReader.ANY_LABEL) ? IntList.of(GraphReader.ANY_LABEL) : labels,
                first.edge,
                List.of(),
                List.of());
    }
}
