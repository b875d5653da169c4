package dev.pergola.query.aggregate;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The table of aggregates. */
public enum AggregateFunction {
    COUNT,
    SUM,
    AVG,
    MIN,
    MAX;

    /** The aggregate with this name in lower case. */
    public static @Nullable AggregateFunction find(String name) {
        for (AggregateFunction function : values()) {
            if (function.text().equals(name)) {
                return function;
            }
        }
        return null;
    }

    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
