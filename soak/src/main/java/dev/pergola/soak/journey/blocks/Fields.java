package dev.pergola.soak.journey.blocks;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Properties and parameters, in the plain values of a reply. */
public final class Fields {
    private Fields() {}

    /** Names and values in turn. An {@code Integer} becomes a {@code Long}, and a null is left out. */
    public static Map<String, Object> of(@Nullable Object... namesAndValues) {
        Map<String, Object> fields = new HashMap<>();
        for (int i = 0; i < namesAndValues.length; i += 2) {
            Object value = namesAndValues[i + 1];
            if (value != null) {
                fields.put((String) namesAndValues[i], value instanceof Integer n ? (Object) n.longValue() : value);
            }
        }
        return fields;
    }

    public static <T> T value(Map<String, Object> fields, String name, Class<T> type) {
        return type.cast(Objects.requireNonNull(fields.get(name), name));
    }

    public static List<Map<String, Object>> parameters(List<? extends Relation> edges) {
        return edges.stream().map(Relation::parameter).toList();
    }
}
