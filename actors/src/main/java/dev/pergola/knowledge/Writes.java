package dev.pergola.knowledge;

import dev.pergola.BatchResult;
import dev.pergola.write.Batch;
import dev.pergola.write.Patch;
import dev.pergola.write.Ref;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Elements as a typed batch. Whether an element is stored yet makes no difference to it, so that a repeated request has
 * the same content. The batch guards itself: indexes, versions and end points are checked again when it commits.
 */
final class Writes {
    final Batch batch = new Batch();
    private final List<Checked> elements;
    private final Stored stored;
    private final Map<String, Ref> vertices = new HashMap<>();
    private final Map<Checked, Ref> written = new HashMap<>();

    Writes(List<Checked> elements, Stored stored) {
        this.elements = elements;
        this.stored = stored;
        elements.stream().filter(element -> !element.kind.isEdge()).forEach(this::add);
        elements.stream().filter(element -> element.kind.isEdge()).forEach(this::add);
    }

    Applied applied(BatchResult result) {
        List<Long> versions = elements.stream()
                .map(element -> result.version(Objects.requireNonNull(written.get(element))))
                .toList();
        return new Applied(versions, result.summary());
    }

    private void add(Checked element) {
        Long expected = element.expectedVersion();
        Ref ref;
        if (expected != null && expected > 0) {
            Ref old = Ref.of(Objects.requireNonNull(stored.twinOf(element)).element(), expected);
            Patch patch = Patch.of(element.content());
            ref = element.kind.isEdge() ? batch.updateEdge(old, patch) : batch.updateVertex(old, patch);
        } else {
            ref = element.kind.isEdge() ? putEdge(element, expected != null) : putVertex(element, expected != null);
        }
        written.put(element, ref);
        if (!element.kind.isEdge()) {
            vertices.put(element.id(), ref);
        }
    }

    private Ref putVertex(Checked vertex, boolean mustBeNew) {
        String label = vertex.kind.label();
        Map<String, String> key = new LinkedHashMap<>();
        key.put(Field.ID.property, vertex.id());
        key.put(Element.KIND, label);
        if (mustBeNew) {
            return batch.createVertex(List.of(Kind.ANY_VERTEX, label), with(key, vertex));
        }
        return batch.updateVertex(
                batch.upsertVertex(Kind.ANY_VERTEX, key, vertex.content()), Patch.NONE.addLabel(label));
    }

    private Ref putEdge(Checked edge, boolean mustBeNew) {
        Map<String, String> key = Map.of(Field.ID.property, edge.id());
        return mustBeNew
                ? batch.createEdge(end(edge.from()), edge.kind.label(), end(edge.to()), with(key, edge))
                : batch.upsertEdge(end(edge.from()), edge.kind.label(), end(edge.to()), key, edge.content());
    }

    private Ref end(String id) {
        Ref own = vertices.get(id);
        return own != null
                ? own
                : Ref.of(Objects.requireNonNull(stored.vertex(id)).element());
    }

    private static Map<String, @Nullable Object> with(Map<String, String> key, Checked element) {
        Map<String, @Nullable Object> properties = new LinkedHashMap<>(key);
        properties.putAll(element.content());
        return properties;
    }
}
