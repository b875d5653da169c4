package dev.pergola.knowledge;

import dev.pergola.Row;
import dev.pergola.Statements;
import dev.pergola.storage.value.Literals;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a graph holds of some elements and their ends, and the checks that need to know that. */
final class Stored {
    /** The ends are null for a vertex. The kind is null for a vertex that was not written through this package. */
    record Found(
            long element,
            long version,
            @Nullable Kind kind,
            @Nullable String from,
            @Nullable String to) {}

    private final Map<String, Found> vertices = new HashMap<>();
    private final Map<Kind, Map<String, Found>> edges = new EnumMap<>(Kind.class);

    Stored(Statements graph, List<Checked> elements) {
        Set<String> vertexIds = new HashSet<>();
        Map<Kind, List<String>> edgeIds = new EnumMap<>(Kind.class);
        for (Checked element : elements) {
            if (element.kind.isEdge()) {
                vertexIds.add(element.from());
                vertexIds.add(element.to());
                edgeIds.computeIfAbsent(element.kind, kind -> new ArrayList<>()).add(element.id());
            } else {
                vertexIds.add(element.id());
            }
        }
        for (Row row : graph.execute(
                "FOR id IN $ids MATCH (v:`Knowledge` {`id`: id}) RETURN id, element_id(v), element_version(v), v.`kind`",
                Map.of("ids", vertexIds))) {
            vertices.put(
                    row.getString(0), new Found(row.getLong(1), row.getLong(2), Kind.named(row.get(3)), null, null));
        }
        edgeIds.forEach((kind, ids) -> {
            Map<String, Found> found = new HashMap<>();
            for (Row row : graph.execute(
                    "FOR id IN $ids MATCH (a)-[e:`" + kind.label() + "` {`id`: id}]->(b)"
                            + " RETURN id, element_id(e), element_version(e), a.`id`, b.`id`",
                    Map.of("ids", ids))) {
                found.put(
                        row.getString(0),
                        new Found(row.getLong(1), row.getLong(2), kind, row.getString(3), row.getString(4)));
            }
            edges.put(kind, found);
        });
    }

    /** The element that has the same ID, of the same kind if it is an edge. */
    @Nullable
    Found twinOf(Checked element) {
        return (element.kind.isEdge() ? edges.getOrDefault(element.kind, Map.of()) : vertices).get(element.id());
    }

    @Nullable
    Found vertex(String id) {
        return vertices.get(id);
    }

    /** Checks that an ID keeps its meaning, and that an edge's ends are stored or are coming with it. */
    void check(Checked element, Map<String, Kind> coming) {
        Found twin = twinOf(element);
        if (element.kind.isEdge()) {
            checkEnd(element, "start", element.from(), element.kind.sources, coming);
            checkEnd(element, "end", element.to(), element.kind.targets, coming);
            if (twin != null
                    && !(element.from().equals(twin.from) && element.to().equals(twin.to))) {
                element.violates("has the ID of the stored edge from " + Literals.show(twin.from) + " to "
                        + Literals.show(twin.to) + ".");
            }
        } else if (twin != null && twin.kind != element.kind) {
            element.violates("has the ID of a stored " + labelOf(twin.kind) + ".");
        }
    }

    /** Returns whether the element is as its expected version says. */
    boolean checkVersion(Checked element) {
        Long expected = element.expectedVersion();
        Found twin = twinOf(element);
        boolean fits = expected == null || expected == (twin == null ? 0 : twin.version);
        if (!fits) {
            element.violates("expects version " + expected + ", but "
                    + (twin == null ? "is not stored." : "is at version " + twin.version + "."));
        }
        return fits;
    }

    private void checkEnd(Checked edge, String verb, String id, List<Kind> wanted, Map<String, Kind> coming) {
        Found stored = vertices.get(id);
        Kind kind = coming.getOrDefault(id, stored == null ? null : stored.kind);
        if (kind == null || !wanted.contains(kind)) {
            edge.violates("must " + verb + " at the kind " + Checked.labels(wanted, " or ") + ", but "
                    + (kind == null && stored == null
                            ? "no vertex has the ID " + Literals.show(id) + "."
                            : Literals.show(id) + " is of the kind " + labelOf(kind) + "."));
        }
    }

    private static String labelOf(@Nullable Kind kind) {
        return kind == null ? Kind.ANY_VERTEX : kind.label();
    }
}
