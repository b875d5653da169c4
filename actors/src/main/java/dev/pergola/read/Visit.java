package dev.pergola.read;

import dev.pergola.storage.value.Vertex;

/** A vertex that a traversal reached, and the number of edges by which it did. */
public record Visit(Vertex vertex, int depth) {}
