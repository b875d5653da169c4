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
        @Nullable String textPrefix,
        boolean backwards) {

    /** One end of a range. */
    public record Bound(Object value, boolean inclusive) {}

    public IndexSpan(List<Object> equal, @Nullable Bound lower, @Nullable Bound upper, @Nullable String textPrefix) {
        this(equal, lower, upper, textPrefix, false);
    }

    public static IndexSpan equalTo(List<Object> values) {
        return new IndexSpan(values, null, null, null);
    }

    /** The same entries, to be read from the last to the first if so asked. */
    public IndexSpan backwardsIf(boolean asked) {
        return asked ? new IndexSpan(equal, lower, upper, textPrefix, true) : this;
    }
}
