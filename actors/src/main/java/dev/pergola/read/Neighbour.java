package dev.pergola.read;

import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.Vertex;

/** An edge, and the vertex at its far end. */
public record Neighbour(Edge edge, Vertex vertex) {}
