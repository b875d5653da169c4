package dev.pergola.storage.model;

import it.unimi.dsi.fastutil.ints.IntList;

/** A stored vertex or edge. Immutable. */
public sealed interface ElementRecord permits VertexRecord, EdgeRecord {
    long id();

    /** 1 when created, and one more after each commit that changes the element. */
    long version();

    PropertyMap properties();

    ElementKind kind();

    /** An edge has exactly one. */
    IntList labels();

    boolean hasLabel(int label);
}
