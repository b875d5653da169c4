package dev.pergola.actors;

/** What becomes of a statement's rows. */
public enum Delivery {
    /** They are computed as the caller asks for them. */
    STREAM,
    /** They are held, within the memory budget, and come in one output. */
    HOLD,
    /** They are computed and let go. */
    DROP
}
