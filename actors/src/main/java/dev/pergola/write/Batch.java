package dev.pergola.write;

import dev.pergola.storage.model.ElementKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Writes that are applied in order, in one transaction. Each method adds one, and returns a reference to its element for
 * later writes of this batch and for reading the result. One thread fills it; it may then be applied any number of times.
 *
 * <p>Names are exact. A property whose value is null is not stored. An element that is not there is
 * {@code vertex_not_found} or {@code edge_not_found}.
 */
public final class Batch {
    private final List<Mutation> mutations = new ArrayList<>();
    private final List<Ref> refs = new ArrayList<>();
    private boolean returnsElements;

    public Ref createVertex(String label, Map<String, ?> properties) {
        return createVertex(List.of(label), properties);
    }

    public Ref createVertex(List<String> labels, Map<String, ?> properties) {
        return add(new Mutation.PutVertex(List.copyOf(labels), null, Patch.copyOf(properties)));
    }

    public Ref createEdge(Ref source, String label, Ref target, Map<String, ?> properties) {
        return putEdge(source, label, target, null, properties);
    }

    /**
     * Sets properties on the vertex with this label and key, which is created if there is none. If there are several, it
     * fails. Without an index on the key it scans the label.
     */
    public Ref upsertVertex(String label, Map<String, ?> key, Map<String, ?> properties) {
        return add(new Mutation.PutVertex(List.of(label), Patch.copyOf(key), Patch.copyOf(properties)));
    }

    /** Like {@link #upsertVertex}, among the edges from the source to the target. The key may be empty. */
    public Ref upsertEdge(Ref source, String label, Ref target, Map<String, ?> key, Map<String, ?> properties) {
        return putEdge(source, label, target, Patch.copyOf(key), properties);
    }

    public Ref updateVertex(Ref vertex, Patch patch) {
        return add(new Mutation.Update(ElementKind.VERTEX, own(vertex), Objects.requireNonNull(patch, "patch")));
    }

    public Ref updateEdge(Ref edge, Patch patch) {
        return add(new Mutation.Update(ElementKind.EDGE, own(edge), Objects.requireNonNull(patch, "patch")));
    }

    /** Fails with {@code vertex_has_edges} unless they have been deleted first. */
    public Ref deleteVertex(Ref vertex) {
        return add(new Mutation.Delete(ElementKind.VERTEX, own(vertex), false));
    }

    /** Deletes the vertex with its edges. */
    public Ref detachDeleteVertex(Ref vertex) {
        return add(new Mutation.Delete(ElementKind.VERTEX, own(vertex), true));
    }

    public Ref deleteEdge(Ref edge) {
        return add(new Mutation.Delete(ElementKind.EDGE, own(edge), false));
    }

    /** Has the result hold each element as its write left it, and not just its ID and version. */
    public Batch returningElements() {
        returnsElements = true;
        return this;
    }

    public boolean returnsElements() {
        return returnsElements;
    }

    /** A copy of those added so far. */
    public List<Mutation> mutations() {
        return List.copyOf(mutations);
    }

    private Ref putEdge(
            Ref source,
            String label,
            Ref target,
            @Nullable Map<String, @Nullable Object> key,
            Map<String, ?> properties) {
        return add(new Mutation.PutEdge(
                own(source), Objects.requireNonNull(label, "label"), own(target), key, Patch.copyOf(properties)));
    }

    private Ref add(Mutation mutation) {
        Ref ref = new Ref.Earlier(mutations.size());
        mutations.add(mutation);
        refs.add(ref);
        return ref;
    }

    @SuppressWarnings("ReferenceEquality") // Another batch's reference to the same position is equal, and wrong.
    private Ref own(Ref ref) {
        if (Objects.requireNonNull(ref, "ref") instanceof Ref.Earlier earlier
                && (earlier.position() >= refs.size() || refs.get(earlier.position()) != ref)) {
            throw new IllegalArgumentException(
                    "The reference comes from another batch. Use Ref.of(result.id(ref)) with that batch's result.");
        }
        return ref;
    }
}
