package dev.pergola.query.path.shape;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.path.EdgeChoice;
import dev.pergola.query.path.weighted.Weight;
import java.util.List;

/** One step of a {@link Program}. A search rests only at a {@link Cross}, and at the program's end. */
sealed interface Instruction {
    /** Puts the current vertex in a slot. */
    record Visit(Slot vertex) implements Instruction {}

    /** Drops the paths that fail a condition. If {@code early}, one that raises an error is left to the plan. */
    record Test(List<Expr> conditions, boolean early) implements Instruction {}

    record Charge(Weight weight) implements Instruction {}

    /**
     * Goes to {@code exit} after enough repetitions, and also into one more if that is allowed. With no upper bound,
     * the count stops at {@code min}. A state's count has a digit for each loop that it is in, the innermost last.
     *
     * @param depth 1, plus the number of loops around it
     * @param radix the base of its digit, unless it is the outermost
     * @param free whether nothing keeps its repetitions from being made again and again
     */
    record Loop(int min, int max, int exit, int depth, int radix, boolean free) implements Instruction {
        /** The repetitions that a state's count gives this loop, if it is the innermost. */
        int digitOf(int count) {
            return depth == 1 ? count : count % radix;
        }

        /** The count without that digit. */
        int outside(int count) {
            return depth == 1 ? 0 : count / radix;
        }
    }

    record Jump(int to) implements Instruction {}

    /** Drops the paths that are not at the target, if there is one. */
    record Arrive() implements Instruction {}

    /**
     * Follows an edge.
     *
     * @param pattern the number of its edge pattern, counted from the left
     * @param carried the slots that were filled before and are read later, and so belong to the state
     * @param here more such slots, which hold the current vertex
     * @param loop the place of the innermost loop around it, or -1
     * @param lastAt the count at which no edge can follow this one, or -1
     */
    record Cross(EdgeChoice edges, int pattern, List<Slot> carried, List<Slot> here, int loop, int lastAt)
            implements Instruction {}
}
