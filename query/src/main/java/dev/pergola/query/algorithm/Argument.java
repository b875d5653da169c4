package dev.pergola.query.algorithm;

import dev.pergola.query.algorithm.input.Orientation;
import dev.pergola.storage.value.VertexRef;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What algorithms can be told. */
public enum Argument {
    VERTEX_LABELS("a label or a list of labels", value -> each(value, String.class::isInstance)),
    EDGE_LABELS("a label or a list of labels", value -> each(value, String.class::isInstance)),
    DIRECTION("'out', 'in' or 'both'", Argument::orientation),
    ID_PROPERTY("a property's name", Argument::text),
    WEIGHT("a property's name", Argument::text),
    SOURCE("a vertex or its ID", value -> namesVertex(value) ? value : null),
    SOURCES(
            "a vertex or its ID, or a list of at least one",
            value -> List.of().equals(value) ? null : each(value, Argument::namesVertex)),
    ITERATIONS(
            "an integer from 1 to " + Integer.MAX_VALUE,
            value -> value instanceof Long count && count >= 1 && count <= Integer.MAX_VALUE ? count : null),
    DAMPING("a number from 0 to 1", value -> number(value, 1)),
    TOLERANCE("a finite number of at least 0", value -> number(value, Double.MAX_VALUE)),
    TIES("'current' or 'smallest'", value -> word(value, "current", "smallest"));

    private final String expected;

    @SuppressWarnings("ImmutableEnumChecker") // The functions have no state.
    private final Function<Object, @Nullable Object> reader;

    Argument(String expected, Function<Object, @Nullable Object> reader) {
        this.expected = expected;
        this.reader = reader;
    }

    /** As users write it. */
    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }

    String expected() {
        return expected;
    }

    /** The value in the form that algorithms use, or null if it will not do. */
    @Nullable
    Object read(Object value) {
        return reader.apply(value);
    }

    private static @Nullable Object text(Object value) {
        return value instanceof String ? value : null;
    }

    private static @Nullable String word(Object value, String... allowed) {
        String lower = value instanceof String text ? text.toLowerCase(Locale.ROOT) : "";
        return List.of(allowed).contains(lower) ? lower : null;
    }

    private static @Nullable Object orientation(Object value) {
        String word = word(value, "out", "in", "both", "total");
        return word == null
                ? null
                : word.equals("out") ? Orientation.OUT : word.equals("in") ? Orientation.IN : Orientation.BOTH;
    }

    private static @Nullable Object number(Object value, double most) {
        return value instanceof Number number && number.doubleValue() >= 0 && number.doubleValue() <= most
                ? number.doubleValue()
                : null;
    }

    private static boolean namesVertex(@Nullable Object value) {
        return value instanceof VertexRef || value instanceof Long || value instanceof String;
    }

    private static @Nullable Object each(Object value, Predicate<Object> allowed) {
        List<?> items = value instanceof List<?> list ? list : List.of(value);
        return items.stream().allMatch(allowed) ? items : null;
    }
}
