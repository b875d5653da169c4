package dev.pergola.query.search;

import java.util.Comparator;

/** A vertex that a search found. A higher score is better. */
public record Hit(long vertex, double score) {
    /** Equal scores go by ID. */
    public static final Comparator<Hit> BEST_FIRST = (left, right) -> left.score != right.score
            ? Double.compare(right.score, left.score)
            : Long.compare(left.vertex, right.vertex);
}
