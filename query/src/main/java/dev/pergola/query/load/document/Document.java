package dev.pergola.query.load.document;

import dev.pergola.query.load.table.Table;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a file held.
 *
 * @param tables at most one of vertices and one of edges, or one of plain rows
 * @param whole whether it describes a graph, so that its name is not that of its vertices
 * @param remarks what it held besides
 * @param indexes those that an export lists, as it has them
 */
public record Document(
        List<Table> tables,
        boolean whole,
        List<Remark> remarks,
        @Nullable Object indexes) {
    /** A warning about a line, or about the whole file if that is 0. */
    public record Remark(long line, String text) {}
}
