package dev.pergola.soak.journey.blocks;

import java.util.List;
import java.util.Map;

/** A graph before any change, as functions of IDs from 0. Thread-safe. */
public interface Blueprint<E extends Relation> {
    Blocks blocks();

    /** The properties that vertices have beside {@code id}, as in a header: {@code name} or {@code name:type}. */
    List<String> vertexColumns();

    /** Those of edges, with {@code id}. */
    List<String> edgeColumns();

    /** Between semicolons. */
    String labels(int vertex);

    /** Its properties, with {@code id}. */
    Map<String, Object> vertex(int id);

    E edge(int id);
}
