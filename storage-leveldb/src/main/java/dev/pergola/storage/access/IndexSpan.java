package dev.pergola.storage.access;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The entries of an index whose leading properties are the same as {@code equal}, and whose next one lies between the
 * bounds or starts with the text. Bounds admit only values of their own kind; if both are given, they have one kind.
 */
public record IndexSpan(
        List<Object> equal,
        @Nullable Bound lower,
        @Nullable Bound upper,
        @Nullable String textPrefix) {

    /** One end of a range. */
    public record Bound(Object value, boolean inclusive) {}

    public static IndexSpan equalTo(List<Object> values) {
        return new IndexSpan(values, null, null, null);
    }
}
