package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.syntax.Position;
import java.util.ArrayList;
import java.util.List;

/** {@code SET} and {@code REMOVE}. */
public record UpdateStep(List<Target> targets, boolean last, List<Slot> kept) implements Step.Write {
    /** The changes to one element, in order, for the rows that meet a condition. */
    public record Target(Expr element, Expr condition, List<Assignment> assignments, Position at) {}

    @Override
    public List<Expr> reads() {
        List<Expr> reads = new ArrayList<>();
        for (Target target : targets) {
            reads.add(target.element());
            reads.add(target.condition());
            target.assignments().forEach(assignment -> reads.addAll(assignment.reads()));
        }
        return reads;
    }

    @Override
    public UpdateStep keeping(List<Slot> live, boolean isLast) {
        return new UpdateStep(targets, isLast, live);
    }

    @Override
    public String describe() {
        return "Update "
                + Expr.join(targets.stream().map(Target::element).distinct().toList(), ", ");
    }
}
