package dev.pergola.query.syntax;

import java.util.List;

/** One or more stages with {@code NEXT} between them. The result of each stage is the input of the next. */
public record Query(List<Stage> stages) {
    /** A block, combined from left to right with any further blocks. */
    public record Stage(Block first, List<Combination> rest) {}

    /** One or more clauses. Only the last may be a {@link Clause.Return}. */
    public record Block(List<Clause> clauses) {}

    public record Combination(SetOperator operator, boolean all, Block block, Position at) {}

    public enum SetOperator {
        UNION,
        EXCEPT,
        INTERSECT
    }
}
