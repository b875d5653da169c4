package dev.pergola.query.path;

import dev.pergola.storage.model.Direction;
import java.util.List;

/** Which edges of a vertex a pattern follows. */
public enum Heading {
    OUT,
    IN,
    /** Both, with a self-loop met once. */
    EITHER;

    public List<Direction> directions() {
        return this == EITHER
                ? List.of(Direction.OUT, Direction.IN)
                : List.of(this == OUT ? Direction.OUT : Direction.IN);
    }

    public Heading reversed() {
        return this == EITHER ? EITHER : this == OUT ? IN : OUT;
    }
}
