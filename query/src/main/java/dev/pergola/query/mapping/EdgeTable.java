package dev.pergola.query.mapping;

import dev.pergola.storage.model.IndexDefinition;
import it.unimi.dsi.fastutil.ints.IntList;

/** A table whose rows are edges. A row with an end that is NULL, or that no vertex has, is no edge. */
public record EdgeTable(ElementTable rows, Reference source, Reference destination) {
    /**
     * One end of the edges.
     *
     * @param vertices the position of its table among the mapping's vertex tables
     * @param columns columns of the edge table, in the order of the index's
     * @param key the unique index of the vertex table that they refer to
     */
    public record Reference(int vertices, IntList columns, IndexDefinition key) {}
}
