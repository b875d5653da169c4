package dev.pergola.query.path.shape;

import dev.pergola.query.syntax.PathPattern.Mode;

/**
 * A mode other than {@code WALK}, for the part of a path that matches some edge patterns.
 *
 * @param first the number of the first of those patterns, counted from the left
 * @param until the number after the last
 * @param depth the number of repeated legs around it; it starts anew with each of their repetitions
 */
public record Restriction(Mode mode, int first, int until, int depth) {
    /** Whether it keeps the loop at a depth, from 1, that starts at a pattern from going on for ever. */
    public boolean endsLoopAt(int pattern, int loopDepth) {
        return covers(pattern) && depth < loopDepth;
    }

    boolean covers(int pattern) {
        return pattern >= first && pattern < until;
    }
}
