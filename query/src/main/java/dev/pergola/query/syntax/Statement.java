package dev.pergola.query.syntax;

import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.SearchOptions;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What stands between two semicolons. */
public sealed interface Statement {
    Position at();

    /** Whether running it can change the database. */
    default boolean writes() {
        if (this instanceof Run run) {
            return run.query().writes();
        } else if (this instanceof Explain explain) {
            return explain.analyze() && explain.run().writes();
        }
        return this instanceof CreateGraph
                || this instanceof CreateMapping
                || this instanceof DropGraph
                || this instanceof AnalyzeGraph
                || this instanceof CreateIndex
                || this instanceof DropIndex;
    }

    /** A statement that defines or describes something in the tables' keyspace. It says itself whether it writes. */
    non-sealed interface OnTables extends Statement {}

    /** {@code [USE graph] query}: anything that reads or writes elements. */
    record Run(@Nullable Name graph, Query query, Position at) implements Statement {}

    /** {@code EXPLAIN [ANALYZE | COLUMNS] ...}. */
    record Explain(boolean analyze, boolean columns, Run run, Position at) implements Statement {}

    /** {@code USE graph} on its own, which holds for the statements after it. */
    record Use(Name graph, Position at) implements Statement {}

    record CreateGraph(Name graph, boolean ifNotExists, Position at) implements Statement {}

    /** {@code CREATE PROPERTY GRAPH} with tables. */
    record CreateMapping(PropertyGraph graph, boolean replace, boolean ifNotExists, Position at) implements Statement {}

    /** {@code SHOW PROPERTY GRAPHS} or, with a name, {@code DESCRIBE PROPERTY GRAPH}. */
    record ShowMappings(@Nullable Name graph, Position at) implements Statement {}

    /** With {@code mappingOnly} it is {@code DROP PROPERTY GRAPH}, which must never drop data. */
    record DropGraph(Name graph, boolean ifExists, boolean mappingOnly, boolean cascade, Position at)
            implements Statement {}

    /** Without a name it means the current graph. */
    record DescribeGraph(@Nullable Name graph, Position at) implements Statement {}

    /** Without a name it means the current graph. */
    record AnalyzeGraph(@Nullable Name graph, Position at) implements Statement {}

    record CreateIndex(
            Name index,
            boolean unique,
            boolean ifNotExists,
            ElementKind kind,
            Name label,
            List<Name> properties,
            @Nullable SearchOptions search,
            Position at)
            implements Statement {}

    record DropIndex(Name index, boolean ifExists, Position at) implements Statement {}

    record Show(Listing listing, Position at) implements Statement {}

    record StartTransaction(boolean readOnly, Position at) implements Statement {}

    record Commit(Position at) implements Statement {}

    record Rollback(Position at) implements Statement {}

    enum Listing {
        GRAPHS,
        LABELS,
        INDEXES
    }
}
