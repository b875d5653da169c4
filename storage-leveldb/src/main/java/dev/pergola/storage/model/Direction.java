package dev.pergola.storage.model;

/** Which of a vertex's edges: those that leave it, or those that arrive. A self-loop is among both. */
public enum Direction {
    OUT,
    IN
}
