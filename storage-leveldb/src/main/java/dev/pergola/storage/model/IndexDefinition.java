package dev.pergola.storage.model;

import it.unimi.dsi.fastutil.ints.IntList;
import org.jspecify.annotations.Nullable;

/**
 * An index over the elements with one label that have its first property. A unique index constrains those that have all
 * of its properties. IDs are never reused.
 *
 * @param search set for a full-text or vector index, which covers the vertices that have any of its properties. Its
 *     only keys are those of its log.
 */
public record IndexDefinition(
        int id,
        String name,
        ElementKind kind,
        int label,
        IntList properties,
        boolean unique,
        State state,
        @Nullable SearchOptions search) {
    public IndexDefinition(
            int id, String name, ElementKind kind, int label, IntList properties, boolean unique, State state) {
        this(id, name, kind, label, properties, unique, state, null);
    }

    /** Only a ready index may be read. */
    public enum State {
        FILLING,
        READY,
        DROPPING
    }

    public IndexDefinition in(State newState) {
        return new IndexDefinition(id, name, kind, label, properties, unique, newState, search);
    }

    /** {@code range}, {@code fulltext} or {@code vector}. */
    public String type() {
        return search == null ? "range" : search.type();
    }

    /** Whether the element is of the kind and has the label. */
    public boolean isFor(@Nullable ElementRecord element) {
        return element != null && element.kind() == kind && element.hasLabel(label);
    }
}
