package dev.pergola.read;

/** What a path may repeat. */
public enum PathMode {
    /** Anything. */
    WALK,
    /** Vertices, but no edge. */
    TRAIL,
    /** Nothing, except that it may end where it began. */
    SIMPLE,
    /** Nothing. */
    ACYCLIC
}
