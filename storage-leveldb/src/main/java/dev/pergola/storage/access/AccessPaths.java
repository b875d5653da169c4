package dev.pergola.storage.access;

import dev.pergola.storage.model.Constraint;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import java.util.List;

/** How a reader reaches elements, for the planner and in the words of {@code EXPLAIN}. The defaults are a native graph's. */
public interface AccessPaths {
    AccessPaths NATIVE = new AccessPaths() {};

    String ADJACENCY = "native_adjacency";
    String TABLE_SCAN = "relation_table_scan";
    String ROW_SEEK = "relation_row_seek";
    String FALLBACK = "relation_scan_fallback";

    /** Those of the tables' keyspace, read as tables. */
    record OfTables(Schema schema) implements AccessPaths {
        @Override
        public String scan(int label) {
            return TABLE_SCAN;
        }

        @Override
        public String seek(IndexDefinition index) {
            return ofTableIndex(schema, index, true);
        }

        @Override
        public String seekById() {
            return ROW_SEEK;
        }
    }

    /** A seek in an index of a table. Unless it is used {@code asKey}, a primary key serves as any index would. */
    static String ofTableIndex(Schema tables, IndexDefinition index, boolean asKey) {
        Table table = tables.catalog().tableWith(index.label());
        Constraint.Key primary = table == null ? null : table.primaryKey();
        boolean byKey = asKey && primary != null && primary.index() == index.id();
        return (byKey ? "relation_primary_key_seek" : "relation_index_seek") + ", index " + index.name();
    }

    /** Whether edges are records that are counted and lie with their vertices, and not rows that are found by their keys. */
    default boolean storesEdges() {
        return true;
    }

    /** A label that every vertex has by the graph's definition, or any label. */
    default int labelOfEveryVertex() {
        return GraphReader.ANY_LABEL;
    }

    /** A label that every vertex with such an edge has by the graph's definition, or any label. */
    default int labelAtEnd(int edgeLabel, Direction direction) {
        return GraphReader.ANY_LABEL;
    }

    default String scan(int label) {
        return label == GraphReader.ANY_LABEL ? "native_vertex_scan" : "native_label_scan";
    }

    default String seek(IndexDefinition index) {
        return "native_property_index_seek, " + (index.unique() ? "unique index " : "index ") + index.name();
    }

    default String seekById() {
        return "native_id_seek";
    }

    /** Every path that the edges of a vertex with a label may be read by. Either label may be any. */
    default List<String> expansion(int vertexLabel, int edgeLabel, Direction direction) {
        return List.of(ADJACENCY);
    }

    /** The rows that such an expansion scans, once, for want of an index; 0 if it lacks none. */
    default long scannedToExpand(int vertexLabel, int edgeLabel, Direction direction) {
        return 0;
    }

    /** What the reader adds to the totals of a run. */
    default String totals() {
        return "";
    }
}
