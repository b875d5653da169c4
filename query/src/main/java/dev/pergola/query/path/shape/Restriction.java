package dev.pergola.query.path.shape;

import dev.pergola.query.syntax.PathPattern.Mode;

/**
 * A mode other than {@code WALK}, for the part of a path that matches some edge patterns.
 *
 * @param first the number of the first of those patterns, counted from the left
 * @param until the number after the last
 * @param eachRepetition whether it lies within a repeated leg, and so starts anew with each repetition
 */
public record Restriction(Mode mode, int first, int until, boolean eachRepetition) {
    /** Whether it keeps a loop that starts at a pattern from going on for ever. */
    public boolean endsLoopAt(int pattern) {
        return covers(pattern) && !eachRepetition;
    }

    boolean covers(int pattern) {
        return pattern >= first && pattern < until;
    }
}
