package dev.pergola.soak.gate.raw;

/** What is noted of each timed call. */
public enum Reading {
    /** When it began, since its process did. */
    AT_MILLIS,
    /** From before the call until its cursor is read and closed. */
    NANOS,
    /** Until the first row, or the end if there is none. */
    FIRST_ROW_NANOS,
    RETURNED,
    CANDIDATES,
    EXAMINED,
    EXPANDED_EDGES,
    VISITED_VERTICES,
    FRONTIER_PEAK,
    QUERY_MEMORY_BYTES
}
