package dev.pergola.query.table;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.graph.UniqueKeys;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.value.Literals;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the keys of rows, and finds rows by them. */
final class Rows {
    private Rows() {}

    /** The row's values in some columns; null if one of them is NULL, since such a key equals no other. */
    static @Nullable List<Object> keyOf(PropertyMap row, IntList properties) {
        Object[] key = new Object[properties.size()];
        for (int i = 0; i < key.length; i++) {
            Object value = row.get(properties.getInt(i));
            if (value == null) {
                return null;
            }
            key[i] = value;
        }
        return Arrays.asList(key);
    }

    static boolean exists(GraphReader tables, IndexDefinition index, List<Object> key) {
        return UniqueKeys.owner(tables, index, key) != UniqueKeys.NOBODY;
    }

    static String describe(Table table, IntList properties, List<?> values) {
        return IntStream.range(0, properties.size())
                .mapToObj(i -> table.columnWith(properties.getInt(i)).name() + " = " + Literals.show(values.get(i)))
                .collect(Collectors.joining(" and "));
    }
}
