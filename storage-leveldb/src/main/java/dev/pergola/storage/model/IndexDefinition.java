package dev.pergola.storage.model;

import it.unimi.dsi.fastutil.ints.IntList;

/**
 * An index over the elements with one label that have its first property. A unique index constrains those that have all
 * of its properties. IDs are never reused.
 */
public record IndexDefinition(
        int id, String name, ElementKind kind, int label, IntList properties, boolean unique, State state) {

    /** Only a ready index may be read. */
    public enum State {
        FILLING,
        READY,
        DROPPING
    }

    public IndexDefinition in(State newState) {
        return new IndexDefinition(id, name, kind, label, properties, unique, newState);
    }
}
