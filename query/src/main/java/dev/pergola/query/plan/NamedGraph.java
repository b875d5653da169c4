package dev.pergola.query.plan;

import dev.pergola.storage.access.GraphReader;

/** A graph that a statement reads, as the statement sees it, under its exact name. */
public record NamedGraph(String name, GraphReader reader) {}
