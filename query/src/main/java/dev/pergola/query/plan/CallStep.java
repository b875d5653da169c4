package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.procedure.Procedure;
import dev.pergola.query.procedure.Searches;
import dev.pergola.query.syntax.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each row with each row that a procedure gives for it. There is an argument for each input, a slot for each output. */
public record CallStep(Procedure procedure, List<Expr> arguments, List<Slot> slots, Position at)
        implements Step.Nesting {
    @Override
    public List<Expr> reads() {
        return arguments;
    }

    @Override
    public List<Slot> defines() {
        return slots;
    }

    @Override
    public List<Branch> branches() {
        return List.of();
    }

    @Override
    public CallStep planned(Branch.Planning planning, boolean oneRow) {
        return this;
    }

    @Override
    public CallStep narrowed(List<Slot> read, boolean duplicatesIgnored) {
        return this;
    }

    /** Null unless it calls a search. */
    public @Nullable Searches search() {
        return Searches.planned(procedure, arguments);
    }

    @Override
    public String describe() {
        return "Call " + procedure.name() + "(" + Expr.join(arguments, ", ") + ")";
    }
}
