package dev.pergola;

/** The element IDs of the two ends of a path that is asked for. */
public record Route(long source, long target) {}
