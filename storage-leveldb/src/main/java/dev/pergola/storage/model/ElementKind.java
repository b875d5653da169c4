package dev.pergola.storage.model;

/** What a label or an index applies to. */
public enum ElementKind {
    VERTEX,
    EDGE
}
