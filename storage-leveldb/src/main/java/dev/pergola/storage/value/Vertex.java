package dev.pergola.storage.value;

import java.util.List;
import java.util.Map;

/** A vertex in a result. The ID is the store's own, not a property; the version starts at 1 and counts changes. */
public record Vertex(long id, List<String> labels, Map<String, Object> properties, long version) {}
