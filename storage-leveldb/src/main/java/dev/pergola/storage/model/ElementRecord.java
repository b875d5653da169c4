package dev.pergola.storage.model;

/** A stored vertex or edge. Immutable. */
public sealed interface ElementRecord permits VertexRecord, EdgeRecord {
    long id();

    /** 1 when created, and one more after each commit that changes the element. */
    long version();

    PropertyMap properties();

    ElementKind kind();

    boolean hasLabel(int label);
}
