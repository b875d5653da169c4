package dev.pergola.soak.journey.blocks;

import java.time.Duration;

/**
 * A writer's timetable: a small change ten times a second, and a large one at a longer interval. The first large one
 * comes after a second, so that a short run has one too.
 */
public record Schedule(Duration betweenLarge) {
    private static final Duration BETWEEN_SMALL = Duration.ofMillis(100);
    private static final int SMALL_BEFORE_FIRST_LARGE = 10;

    public boolean isLarge(long change) {
        return largeUpTo(change) > largeUpTo(change - 1);
    }

    /** How many of the changes from 1 to this one are large. */
    public long largeUpTo(long change) {
        return Math.floorDiv(change - SMALL_BEFORE_FIRST_LARGE - 1, betweenLarge.dividedBy(BETWEEN_SMALL) + 1) + 1;
    }

    public long smallUpTo(long change) {
        return change - largeUpTo(change);
    }

    public Duration due(long change) {
        return BETWEEN_SMALL.multipliedBy(smallUpTo(change));
    }
}
