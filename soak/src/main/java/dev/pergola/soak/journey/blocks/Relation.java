package dev.pergola.soak.journey.blocks;

import java.util.HashMap;
import java.util.Map;

/** A generated edge. */
public interface Relation {
    /** Unique among all edges that there ever are, and one of its properties. */
    long id();

    int source();

    String label();

    int target();

    Map<String, Object> properties();

    /** Its properties with {@code source} and {@code target}, as a statement's parameter. */
    default Map<String, Object> parameter() {
        Map<String, Object> entries = new HashMap<>(properties());
        entries.put("source", (long) source());
        entries.put("target", (long) target());
        return entries;
    }
}
