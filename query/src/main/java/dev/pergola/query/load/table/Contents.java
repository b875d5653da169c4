package dev.pergola.query.load.table;

/** What a table's rows are, or are expected to be. */
public enum Contents {
    VERTICES,
    EDGES,
    /** Vertices or edges, as the file tells. */
    ELEMENTS,
    /** Rows in which no column has a role. */
    ROWS
}
