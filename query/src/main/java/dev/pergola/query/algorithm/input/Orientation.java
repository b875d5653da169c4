package dev.pergola.query.algorithm.input;

import dev.pergola.storage.model.Direction;
import java.util.List;

/** Which of a vertex's edges lead to its neighbours. */
public enum Orientation {
    OUT,
    IN,
    /** The outgoing edges and then the incoming ones, so a self-loop is there twice. */
    BOTH;

    public Orientation reversed() {
        return this == BOTH ? BOTH : this == OUT ? IN : OUT;
    }

    List<Direction> directions() {
        return this == BOTH
                ? List.of(Direction.OUT, Direction.IN)
                : List.of(this == OUT ? Direction.OUT : Direction.IN);
    }
}
