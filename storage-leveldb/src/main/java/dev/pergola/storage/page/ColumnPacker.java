package dev.pergola.storage.page;

import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.Values;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Gathers the versions and properties of a head page's rows, given in ascending order, into columns. */
public final class ColumnPacker {
    private final Int2ObjectOpenHashMap<ValueVector> columns = new Int2ObjectOpenHashMap<>();

    /** The heap of the values that are objects. */
    private long objectWeight;

    /** The page last copied from, and the average weight of the objects in its rows. */
    private @Nullable ElementPage copied;

    private long copiedRowWeight;

    public void add(int row, long version, PropertyMap properties) {
        column(ElementPage.VERSION, row).appendBits(Layout.INTEGERS, version);
        for (int i = 0; i < properties.size(); i++) {
            Object value = properties.valueAt(i);
            boolean fits = Column.fits(value);
            column(properties.idAt(i), row).append(fits ? value : Column.LARGE);
            objectWeight += fits && !(value instanceof Long || value instanceof Double || value instanceof Boolean)
                    ? Values.weigh(value)
                    : 0;
        }
    }

    /** The heap for so many rows, if the next has these properties. Each column has a cell in every row. */
    long weightWith(int rows, PropertyMap properties) {
        long width = columns.size();
        for (int i = 0; i < properties.size(); i++) {
            width += columns.containsKey(properties.idAt(i)) ? 0 : 1;
        }
        return objectWeight + rows * width * Long.BYTES;
    }

    /** How many rows of another page can follow those that are here, within a weight. It may be negative. */
    long rowsThatFit(int rows, ElementPage source, Column[] sourceColumns, long maxWeight) {
        long width = columns.size();
        for (int place = 0; place < sourceColumns.length; place++) {
            width += columns.containsKey(source.propertyAt(place)) ? 0 : 1;
        }
        long free = maxWeight - objectWeight - rows * width * Long.BYTES;
        return free / Math.max(1, width * Long.BYTES + rowWeight(source, sourceColumns));
    }

    /** Takes rows over from another page, given with all its columns. */
    void copy(int row, ElementPage source, Column[] sourceColumns, int from, int count) {
        for (int place = 0; place < sourceColumns.length; place++) {
            sourceColumns[place].appendTo(column(source.propertyAt(place), row), from, count);
        }
        objectWeight += count * rowWeight(source, sourceColumns);
    }

    private long rowWeight(ElementPage source, Column[] sourceColumns) {
        if (source != copied) {
            copied = source;
            copiedRowWeight =
                    Arrays.stream(sourceColumns).mapToLong(Column::objectWeight).sum() / Math.max(1, source.rows());
        }
        return copiedRowWeight;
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
        objectWeight = 0;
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
