package dev.pergola.soak.journey;

import dev.pergola.Statements;
import java.util.List;
import java.util.random.RandomGenerator;

/** A journey's writer: an endless sequence of changes, numbered from 1. Thread-safe. */
public interface Updates {
    /** A function of the number alone, so that a writer can resume anywhere. Due times never fall. */
    Change change(long number);

    /**
     * Asserts what must hold in any snapshot, with no oracle. It takes about as long as a few queries.
     *
     * @param snapshot its statements all read one snapshot
     * @param change the last change in that snapshot, or 0
     * @return what does not hold; empty if all does
     */
    List<String> violations(Statements snapshot, long change, RandomGenerator random);
}
