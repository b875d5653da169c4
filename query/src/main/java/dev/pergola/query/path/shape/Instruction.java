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
     * the count stops at {@code min}.
     */
    record Loop(int min, int max, int exit) implements Instruction {}

    record Jump(int to) implements Instruction {}

    /** Drops the paths that are not at the target, if there is one. */
    record Arrive() implements Instruction {}

    /**
     * Follows an edge.
     *
     * @param pattern the number of its edge pattern, counted from the left
     * @param carried the slots that were filled before and are read later, and so belong to the state
     * @param here more such slots, which hold the current vertex
     * @param min the lower bound of its loop, or 0
     * @param lastAt the count at which no edge can follow this one, or -1
     * @param freeLoop whether it starts a repetition that nothing keeps from being made again and again
     */
    record Cross(
            EdgeChoice edges, int pattern, List<Slot> carried, List<Slot> here, int min, int lastAt, boolean freeLoop)
            implements Instruction {}
}
