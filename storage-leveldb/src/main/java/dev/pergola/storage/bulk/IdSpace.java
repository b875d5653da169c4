package dev.pergola.storage.bulk;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A set of external IDs in which each names one vertex.
 *
 * @param number distinct within an import, from 0 up to {@link #MAX_SPACES}
 * @param whenMissing ends a sentence about an end point that is not here, such as {@code is in no vertex file.}
 * @param whenRepeated a sentence that says what to do about a repeated ID
 * @param implied what a missing end point becomes, or null if that is an error
 * @param stored which of the graph's vertices are in the space too, or null for none
 */
public record IdSpace(
        int number,
        String whenMissing,
        String whenRepeated,
        @Nullable Implied implied,
        @Nullable Stored stored) {
    public static final int MAX_SPACES = 1 << 20;

    public IdSpace {
        if (number < 0 || number >= MAX_SPACES) {
            throw new IllegalArgumentException("no such ID space: " + number);
        }
    }

    public IdSpace(int number, String whenMissing, String whenRepeated, @Nullable Implied implied) {
        this(number, whenMissing, whenRepeated, implied, null);
    }

    public IdSpace orAmong(Stored vertices) {
        return new IdSpace(number, whenMissing, whenRepeated, implied, vertices);
    }

    /**
     * Stored vertices.
     *
     * @param labels of which they have one; if there are none, every vertex counts
     * @param idProperty where the input keeps IDs, if it does
     */
    public record Stored(List<String> labels, @Nullable String idProperty) {}

    /** A vertex with one label, and its external ID as its one property. */
    public record Implied(int label, int idProperty) {}
}
