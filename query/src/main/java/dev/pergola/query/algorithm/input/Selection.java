package dev.pergola.query.algorithm.input;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a graph that algorithms run on: the vertices with any of some labels, and the edges between them with any
 * of some labels. A null list stands for all.
 *
 * @param idProperty what names a vertex in place of its element ID
 */
public record Selection(
        @Nullable List<String> vertexLabels,
        @Nullable List<String> edgeLabels,
        @Nullable String idProperty) {
    /** Ascending and without the labels that the graph lacks, or {@link GraphReader#ANY_LABEL} alone. */
    int[] labels(GraphReader graph, ElementKind kind) {
        List<String> names = kind == ElementKind.VERTEX ? vertexLabels : edgeLabels;
        NameTable known = graph.schema().labels(kind);
        return names == null
                ? new int[] {GraphReader.ANY_LABEL}
                : names.stream()
                        .flatMapToInt(name -> known.including(known.find(name, false)))
                        .distinct()
                        .sorted()
                        .toArray();
    }
}
