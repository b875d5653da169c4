package dev.pergola.storage.page;

import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;

/** Gathers the versions and properties of a head page's rows, given in ascending order, into columns. */
public final class ColumnPacker {
    private final Int2ObjectOpenHashMap<ValueVector> columns = new Int2ObjectOpenHashMap<>();

    public void add(int row, long version, PropertyMap properties) {
        column(ElementPage.VERSION, row).appendBits(Layout.INTEGERS, version);
        for (int i = 0; i < properties.size(); i++) {
            Object value = properties.valueAt(i);
            column(properties.idAt(i), row).append(Column.fits(value) ? value : Column.LARGE);
        }
    }

    /** Takes rows over from another page, given with all its columns. */
    void copy(int row, ElementPage source, Column[] sourceColumns, int from, int count) {
        for (int place = 0; place < sourceColumns.length; place++) {
            sourceColumns[place].appendTo(column(source.propertyAt(place), row), from, count);
        }
    }

    /** The properties that some row has, ascending. */
    int[] properties() {
        int[] properties = columns.keySet()
                .intStream()
                .filter(property -> columns.get(property).layout() != Layout.NULLS)
                .toArray();
        Arrays.sort(properties);
        return properties;
    }

    /** A column for each of the head's places. */
    public Column[] pack(ElementPage head, long asOf) {
        Column[] packed = new Column[head.columnCount()];
        for (int place = 0; place < packed.length; place++) {
            int property = head.propertyAt(place);
            packed[place] =
                    columns.containsKey(property) ? Column.of(column(property, head.rows()), asOf) : Column.empty(asOf);
        }
        return packed;
    }

    /** Gives the head its columns, and starts afresh. */
    void attachTo(ElementPage head) {
        Column[] packed = pack(head, head.asOf());
        for (int place = 0; place < packed.length; place++) {
            head.setPageAt(place, packed[place]);
        }
        columns.clear();
    }

    /** The property's values, with NULL in the rows before this one that have none. */
    private ValueVector column(int property, int row) {
        ValueVector column = columns.get(property);
        if (column == null) {
            column = new ValueVector();
            columns.put(property, column);
        }
        while (column.size() < row) {
            column.appendNull();
        }
        return column;
    }
}
