package dev.pergola.query.mapping;

import dev.pergola.query.syntax.Names;
import dev.pergola.storage.access.AccessPaths;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One end of an edge table's rows: how a row leads to its vertex, and a vertex to its rows. */
final class End {
    final Elements edges;
    final Elements vertices;

    /** Columns of the edge table, in the order of {@link #key}. */
    final IntList columns;

    final IndexDefinition key;

    /** Whether an edge's row is that of its vertex too. */
    final boolean ownRow;

    /** Whether constraints see to it that every row has this end. */
    final boolean certain;

    /** An index of the edge table that starts with the columns. */
    final @Nullable IndexDefinition index;

    /** The vertex table's columns whose values lead to the rows, in the order of the index if there is one. */
    final int[] sought;

    /** How the rows are found, in the words of {@code EXPLAIN}. */
    final String accessPath;

    private final String freeIndexName;

    End(Elements edges, Elements vertices, EdgeTable.Reference reference, Schema tables) {
        Table table = edges.table;
        this.edges = edges;
        this.vertices = vertices;
        this.columns = reference.columns();
        this.key = reference.key();
        this.ownRow = table.label() == key.label() && columns.equals(key.properties());
        this.certain = columns.intStream()
                        .allMatch(column -> table.columnWith(column).notNull())
                && (ownRow
                        || table.foreignKeys().stream()
                                .anyMatch(foreign -> foreign.parentProperties().equals(key.properties())
                                        && foreign.properties().equals(columns)));
        this.index = tables.indexesOf(table).stream()
                .filter(this::serves)
                .min(Comparator.comparingInt(found -> found.properties().size()))
                .orElse(null);
        IntList order = index == null ? columns : index.properties();
        this.sought = new int[columns.size()];
        Arrays.setAll(sought, i -> key.properties().getInt(columns.indexOf(order.getInt(i))));
        this.accessPath = index == null
                ? AccessPaths.FALLBACK + ", table " + table.name()
                : AccessPaths.ofTableIndex(tables, index, index.properties().size() == columns.size());
        String name = table.name() + "_" + String.join("_", table.namesOf(columns));
        while (tables.index(name) != null) {
            name += "_index";
        }
        this.freeIndexName = name;
    }

    /** The statement that gives it the index which it lacks. */
    String remedy() {
        List<String> names = edges.table.namesOf(columns);
        return "CREATE INDEX " + Names.spell(freeIndexName) + " ON " + Names.spell(edges.table.name()) + " "
                + Names.spell(names);
    }

    private boolean serves(IndexDefinition candidate) {
        return candidate.state() == IndexDefinition.State.READY
                && candidate.properties().size() >= columns.size()
                && candidate.properties().subList(0, columns.size()).containsAll(columns);
    }
}
