package dev.pergola.query.table;

/** Reads the keys of rows, and finds rows by them. */
final class Rows {
    private static final long NONE = 0;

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

    /** The ID of the first row whose key starts so, or 0. A transaction comes to depend on the answer. */
    static long first(GraphReader tables, IndexDefinition index, List<Object> key) {
        ValueVector found = new ValueVector();
        IdCursor cursor = tables.seek(index, IndexSpan.equalTo(key));
        while (cursor.appendNext(found, 1) && found.size() == 0) {
            // A cursor may yield nothing and still have more.
        }
        return found.size() == 0 ? NONE : found.bits()[0];
    }

    static boolean exists(GraphReader tables, IndexDefinition index, List<Object> key) {
        return first(tables, index, key) != NONE;
    }

    static String describe(Table table, IntList properties, List<?> values) {
        return IntStream.range(0, properties.size())
                .mapToObj(i -> table.columnWith(properties.getInt(i)).name() + " = " + Literals.show(values.get(i)))
                .collect(Collectors.joining(" and "));
    }
}
