package dev.pergola.query.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One or more stages with {@code NEXT} between them. The result of each stage is the input of the next. */
public record Query(List<Stage> stages) {
    public static Query of(Clause clause) {
        return new Query(List.of(new Stage(new Block(List.of(clause)), List.of())));
    }

    /** Its one clause, if it is written in SQL. */
    public Clause.@Nullable Sql sql() {
        return stages.get(0).first().clauses().get(0) instanceof Clause.Sql sql ? sql : null;
    }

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
                        || clause instanceof Clause.Delete
                        || (clause instanceof Clause.Sql sql && sql.writes())) {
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
