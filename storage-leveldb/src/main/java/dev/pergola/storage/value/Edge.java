package dev.pergola.storage.value;

import java.util.Map;

/** An edge in a result. Source and target are vertex IDs. */
public record Edge(long id, String label, long source, long target, Map<String, Object> properties, long version) {}
