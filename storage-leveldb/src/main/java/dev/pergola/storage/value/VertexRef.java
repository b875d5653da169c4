package dev.pergola.storage.value;

/** A vertex whose labels and properties have not been read. */
public record VertexRef(long id) {}
