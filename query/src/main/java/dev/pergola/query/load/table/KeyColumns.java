package dev.pergola.query.load.table;

import java.util.List;

/**
 * The columns that a request names as a vertex's ID and as an edge's ends. Of each list, a header uses the first that it
 * has. They go before the usual names, such as {@code id}, and after a role that the header spells out, such as {@code :ID}.
 */
public record KeyColumns(List<String> ids, List<String> sources, List<String> targets) {
    public static final KeyColumns NONE = new KeyColumns(List.of(), List.of(), List.of());

    public KeyColumns {
        ids = List.copyOf(ids);
        sources = List.copyOf(sources);
        targets = List.copyOf(targets);
    }
}
