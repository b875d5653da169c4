package dev.pergola.query.mapping;

import dev.pergola.storage.access.AccessPaths;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How a mapped graph reaches its elements. */
record MappedPaths(Mapping mapping, GraphReader tables, ScanFallback fallback) implements AccessPaths {
    @Override
    public boolean storesEdges() {
        return false;
    }

    @Override
    public int labelOfEveryVertex() {
        Elements[] all = mapping.vertexTables(GraphReader.ANY_LABEL);
        return all.length == 1 ? all[0].labels.getInt(0) : GraphReader.ANY_LABEL;
    }

    @Override
    public int labelAtEnd(int edgeLabel, Direction direction) {
        List<Elements> tables = ends(GraphReader.ANY_LABEL, edgeLabel, direction)
                .map(end -> end.vertices)
                .distinct()
                .toList();
        return tables.size() == 1 ? tables.get(0).labels.getInt(0) : GraphReader.ANY_LABEL;
    }

    @Override
    public String scan(int label) {
        return TABLE_SCAN;
    }

    @Override
    public String seek(IndexDefinition index) {
        return mapping.indexes().partsOf(index).stream()
                .map(MappedIndexes.Part::accessPath)
                .collect(Collectors.joining("; "));
    }

    @Override
    public String seekById() {
        return ROW_SEEK;
    }

    @Override
    public List<String> expansion(int vertexLabel, int edgeLabel, Direction direction) {
        return ends(vertexLabel, edgeLabel, direction)
                .map(end -> end.accessPath)
                .toList();
    }

    @Override
    public long scannedToExpand(int vertexLabel, int edgeLabel, Direction direction) {
        return ends(vertexLabel, edgeLabel, direction)
                .filter(end -> end.index == null)
                .mapToLong(end -> Math.max(1, tables.estimate(ElementKind.VERTEX, end.edges.table.label())))
                .sum();
    }

    @Override
    public String totals() {
        return fallback.totals();
    }

    private Stream<End> ends(int vertexLabel, int edgeLabel, Direction direction) {
        return Stream.of(mapping.links(direction))
                .filter(link -> link.fits(edgeLabel))
                .map(Link::near)
                .filter(end -> vertexLabel == GraphReader.ANY_LABEL || end.vertices.labels.contains(vertexLabel));
    }
}
