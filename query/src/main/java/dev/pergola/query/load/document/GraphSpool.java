package dev.pergola.query.load.document;

import dev.pergola.query.load.table.Column.Role;
import dev.pergola.query.load.table.Contents;
import dev.pergola.query.load.table.Table;
import dev.pergola.query.load.table.Table.Layout;
import dev.pergola.query.load.table.TemporaryFiles;
import java.util.ArrayList;
import java.util.List;

/** A document's vertices and edges, with the columns that every such table has. */
final class GraphSpool implements AutoCloseable {
    static final int ID = 0;
    static final int LABELS = 1;
    static final int SOURCE = 2;
    static final int TARGET = 3;

    final RowSpool vertices;
    final RowSpool edges;

    GraphSpool(TemporaryFiles temporary) {
        vertices = new RowSpool(temporary);
        edges = new RowSpool(temporary);
        for (RowSpool spool : List.of(vertices, edges)) {
            spool.addColumn("", Role.IGNORED, null);
            spool.addColumn("", Role.IGNORED, null);
        }
        edges.addColumn("source", Role.SOURCE, null);
        edges.addColumn("target", Role.TARGET, null);
    }

    /** Puts an ID or labels. Their columns get their roles only once a row has a cell there. */
    static void putKeyed(RowSpool spool, int position, int form, Object value) {
        if (!isUsed(spool, position)) {
            spool.setRole(position, position == ID ? Role.ID : Role.LABEL);
        }
        spool.put(position, form, value);
    }

    static boolean isUsed(RowSpool spool, int position) {
        return spool.columns.get(position).role() != Role.IGNORED;
    }

    /** Those that have rows. If the vertices are numbered, their positions from 0 are their IDs. */
    List<Table> finish(Layout layout, boolean exact, boolean numbered) {
        List<Table> tables = new ArrayList<>();
        if (vertices.columns.stream().noneMatch(column -> column.role() == Role.ID)) {
            vertices.setRole(ID, Role.ID);
        }
        if (vertices.rows() > 0) {
            tables.add(vertices.finish(layout, Contents.VERTICES, exact, numbered ? ID : -1));
        }
        if (edges.rows() > 0) {
            tables.add(edges.finish(layout, Contents.EDGES, exact, -1));
        }
        return tables;
    }

    @Override
    public void close() {
        try (vertices) {
            edges.close();
        }
    }
}
