package dev.pergola.query.mapping;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.MemoryPool;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.value.ValueVector;
import org.jspecify.annotations.Nullable;

/** Reads rows of the tables as elements: their properties, and the vertices at their ends. */
record TableRows(GraphReader tables, Budget budget) {
    /** Stands for an end that is NULL or that no vertex has. No vertex has this ID. */
    static final long NO_VERTEX = 0;

    boolean has(Elements elements, long id) {
        return id > 0 && elements.mayHave(id) && tables.hasLabel(elements.rowOf(id), elements.table.label());
    }

    IdCursor scan(Elements elements) {
        return tables.scanVertices(elements.table.label(), 1, tables.vertexIdLimit());
    }

    @Nullable
    Object property(Elements elements, int property, long row) {
        int column = elements.columnOf(property);
        if (column != Elements.NO_COLUMN) {
            return tables.vertexProperty(row, column);
        }
        ValueVector value = new ValueVector();
        appendProperty(elements, property, new long[] {row}, 1, value);
        return value.get(0);
    }

    void appendProperty(Elements elements, int property, long[] rows, int count, ValueVector into) {
        MappedProperty mapped = elements.property(property);
        if (mapped == null) {
            for (int i = 0; i < count; i++) {
                into.appendNull();
            }
        } else if (mapped.value() instanceof Slot) {
            appendColumn(elements.columnOf(property), rows, count, into);
        } else if (count > 0) {
            compute(elements, mapped, rows, count, into);
        }
    }

    void appendColumn(int column, long[] rows, int count, ValueVector into) {
        tables.prefetchProperty(column, rows, count);
        tables.appendVertexProperty(column, rows, count, into);
    }

    PropertyMap properties(Elements elements, VertexRecord row) {
        int[] ids = elements.exposed();
        @Nullable Object[] values = new Object[ids.length];
        for (int i = 0; i < ids.length; i++) {
            int column = elements.columnOf(ids[i]);
            values[i] = column == Elements.NO_COLUMN
                    ? property(elements, ids[i], row.id())
                    : row.properties().get(column);
        }
        return PropertyMap.of(ids, values);
    }

    /** Sets the vertex at one end of each row, or {@link #NO_VERTEX}. The vectors, one for each column, are for scratch. */
    void findEnds(End end, long[] rows, int count, ValueVector[] keys, long[] into) {
        boolean needsKeys = !(end.ownRow && end.certain);
        for (int i = 0; needsKeys && i < end.columns.size(); i++) {
            keys[i].clear();
            appendColumn(end.columns.getInt(i), rows, count, keys[i]);
        }
        if (needsKeys) {
            tables.findOwners(end.key, keys, count, into);
        } else {
            System.arraycopy(rows, 0, into, 0, count);
        }
        for (int i = 0; !end.vertices.idsAreRows() && i < count; i++) {
            into[i] = into[i] == NO_VERTEX ? NO_VERTEX : end.vertices.idOf(into[i]);
        }
    }

    long[] findEnds(End end, long[] rows, int count) {
        long[] vertices = new long[count];
        findEnds(end, rows, count, Vectors.create(end.columns.size()), vertices);
        return vertices;
    }

    /** The query's own meter is out of reach of a reader, so each call has the query's limits to itself. */
    private void compute(Elements elements, MappedProperty property, long[] rows, int count, ValueVector into) {
        Batch batch = new Batch().reset(count);
        for (Slot slot : property.columns()) {
            ValueVector column = new ValueVector();
            appendColumn(elements.columnIn(slot), rows, count, column);
            batch.put(slot.index(), column);
        }
        Meter meter = new Meter(budget, MemoryPool.PROCESS);
        try {
            ValueVector values =
                    new Evaluator(new Execution(tables, null, new Object[0], meter)).evaluate(property.value(), batch);
            for (int row = 0; row < count; row++) {
                into.appendRow(values, row);
            }
        } finally {
            meter.close();
        }
    }
}
