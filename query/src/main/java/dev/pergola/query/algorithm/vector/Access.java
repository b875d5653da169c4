package dev.pergola.query.algorithm.vector;

/** How a vector will be used, which decides its claim on memory. */
public enum Access {
    /** Mostly in order, so a file costs little. */
    SEQUENTIAL,
    /** In no order, so a file costs a system call for each element. */
    RANDOM
}
