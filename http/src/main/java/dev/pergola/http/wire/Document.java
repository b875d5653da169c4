package dev.pergola.http.wire;

import java.util.LinkedHashMap;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A JSON object that is being written. It is a map value, with its fields in order. */
public final class Document extends LinkedHashMap<String, @Nullable Object> {
    private static final long serialVersionUID = 1L;

    /** Leaves a null out. Takes a value, an {@code int}, or a constant, which is spelled in lower case. */
    public Document with(String name, @Nullable Object value) {
        if (value instanceof Integer number) {
            put(name, number.longValue());
        } else if (value instanceof Enum<?> constant) {
            put(name, spelling(constant));
        } else if (value != null) {
            put(name, value);
        }
        return this;
    }

    static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
