package dev.pergola.query.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What may stand in {@code FROM}. */
public sealed interface Source {
    Position at();

    /** A table, a view, or a query of {@code WITH}. */
    record Named(Name name, Position at) implements Source {}

    /** Only a lateral one may read the sources on its left. */
    record Derived(Select query, boolean lateral, Position at) implements Source {}

    /** Without a name it reads the current graph. It may read the sources on its left. */
    record GraphTable(@Nullable Name graph, Clause.Match match, List<Select.Item> columns, Position at)
            implements Source {}

    /** A procedure on a graph, {@code graph_nodes} or {@code graph_edges}. It may read the sources on its left. */
    record Call(@Nullable Name graph, Clause.Call call, Position at) implements Source {}

    /** The columns, if there are any, rename the source's first ones. */
    record Aliased(Source source, Name alias, List<Name> columns, Position at) implements Source {}

    /** Joined from left to right. */
    record Joined(Source first, List<Join> joins, Position at) implements Source {}

    /** A cross join is an inner one without a condition. */
    record Join(
            JoinKind kind, Source source, @Nullable Expression on, List<Name> using, boolean natural, Position at) {}

    enum JoinKind {
        INNER,
        LEFT,
        RIGHT,
        FULL
    }
}
