package dev.pergola.storage.bulk;

import org.jspecify.annotations.Nullable;

/**
 * A set of external IDs in which each names one vertex.
 *
 * @param number distinct within an import, from 0 up to {@link #MAX_SPACES}
 * @param whenMissing ends a sentence about an end point that is not here, such as {@code is in no vertex file.}
 * @param whenRepeated a sentence that says what to do about a repeated ID
 * @param implied what a missing end point becomes, or null if that is an error
 */
public record IdSpace(
        int number,
        String whenMissing,
        String whenRepeated,
        @Nullable Implied implied) {
    public static final int MAX_SPACES = 1 << 20;

    public IdSpace {
        if (number < 0 || number >= MAX_SPACES) {
            throw new IllegalArgumentException("no such ID space: " + number);
        }
    }

    /** A vertex with one label, and its external ID as its one property. */
    public record Implied(int label, int idProperty) {}
}
