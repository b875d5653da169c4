package dev.pergola.query.syntax;

import java.util.List;

/** One or more stages with {@code NEXT} between them. The result of each stage is the input of the next. */
public record Query(List<Stage> stages) {
    /** Whether it has a clause that changes elements. A subquery never has one. */
    public boolean writes() {
        for (Stage stage : stages) {
            if (stage.first().writes()) {
                return true;
            }
            for (Combination combination : stage.rest()) {
                if (combination.block().writes()) {
                    return true;
                }
            }
        }
        return false;
    }

    /** A block, combined from left to right with any further blocks. */
    public record Stage(Block first, List<Combination> rest) {}

    /** One or more clauses. Only the last may be a {@link Clause.Return}. */
    public record Block(List<Clause> clauses) {
        boolean writes() {
            for (Clause clause : clauses) {
                if (clause instanceof Clause.Insert
                        || clause instanceof Clause.Merge
                        || clause instanceof Clause.Update
                        || clause instanceof Clause.Delete) {
                    return true;
                }
            }
            return false;
        }
    }

    public record Combination(SetOperator operator, boolean all, Block block, Position at) {}

    public enum SetOperator {
        UNION,
        EXCEPT,
        INTERSECT
    }
}
