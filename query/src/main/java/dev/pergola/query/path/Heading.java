package dev.pergola.query.path;

/** Which edges of a vertex a pattern follows. */
public enum Heading {
    OUT,
    IN,
    /** Both, with a self-loop met once. */
    EITHER;

    public Heading reversed() {
        return this == EITHER ? EITHER : this == OUT ? IN : OUT;
    }
}
