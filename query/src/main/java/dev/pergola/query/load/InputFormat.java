package dev.pergola.query.load;

/** How a file is written. Each may also be gzipped. */
public enum InputFormat {
    /** Delimited text under a header. */
    CSV,
    /** The same, with tabs. */
    TSV,
    /** A workbook, with a table on each sheet. */
    XLSX,
    /** An object with arrays of nodes and edges, or an array of them. */
    JSON,
    /** One JSON object after another. */
    NDJSON,
    GRAPHML,
    /** No header; on each line two vertices and perhaps a weight, or one vertex. */
    EDGELIST,
    /** No header; on each line a vertex, and then those that it has edges to. */
    ADJACENCY
}
