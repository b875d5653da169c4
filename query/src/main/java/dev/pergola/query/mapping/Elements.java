package dev.pergola.query.mapping;

import dev.pergola.query.expr.Slot;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Table;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An element table with the graph's numbers for its names. An element's ID is its row's, times a stride, plus an offset:
 * so one row can be several elements, and an ID lasts as long as its row and its mapping do.
 */
final class Elements {
    static final int NO_COLUMN = -1;

    final ElementTable definition;
    final Table table;

    /** For edges it is one number, which stands for all the labels that they have. */
    final IntList labels;

    private final int stride;
    private final int offset;
    private final @Nullable MappedProperty[] properties;
    private final int[] columns;
    private final int[] exposed;

    Elements(ElementTable definition, IntList labels, NameTable names, int stride, int offset) {
        this.definition = definition;
        this.table = definition.table();
        this.labels = labels;
        this.stride = stride;
        this.offset = offset;
        this.exposed = definition.properties().stream()
                .mapToInt(property -> names.find(property.name(), true))
                .distinct()
                .toArray();
        this.properties = new MappedProperty[Arrays.stream(exposed).max().orElse(-1) + 1];
        this.columns = new int[properties.length];
        Arrays.fill(columns, NO_COLUMN);
        for (MappedProperty property : definition.properties()) {
            int id = names.find(property.name(), true);
            properties[id] = property;
            columns[id] = property.value() instanceof Slot slot ? columnIn(slot) : NO_COLUMN;
        }
    }

    long idOf(long row) {
        return row * stride + offset;
    }

    long rowOf(long id) {
        return stride == 1 ? id : id / stride;
    }

    /** The first row whose element's ID is not below this one. */
    long firstRowFrom(long id) {
        return Math.max(0, id - offset - 1) / stride + (id > offset ? 1 : 0);
    }

    /** False if the ID is certainly that of another element table. */
    boolean mayHave(long id) {
        return stride == 1 || id % stride == offset;
    }

    boolean idsAreRows() {
        return stride == 1;
    }

    /** The IDs of its properties. */
    int[] exposed() {
        return exposed;
    }

    @Nullable
    MappedProperty property(int id) {
        return id >= 0 && id < properties.length ? properties[id] : null;
    }

    /** The column that a property is, unchanged, or {@link #NO_COLUMN}. */
    int columnOf(int property) {
        return property >= 0 && property < columns.length ? columns[property] : NO_COLUMN;
    }

    int columnIn(Slot slot) {
        return table.columns().get(slot.index()).property();
    }
}
