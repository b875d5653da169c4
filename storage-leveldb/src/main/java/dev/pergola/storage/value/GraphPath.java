package dev.pergola.storage.value;

import java.util.List;

/** A path in a result. It has one vertex more than it has edges. */
public record GraphPath(List<Vertex> vertices, List<Edge> edges) {}
