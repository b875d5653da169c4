package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.syntax.Position;
import java.util.List;

/** Deletes vertices and edges, and those in paths and lists. With {@code detach}, a vertex's edges go with it. */
public record DeleteStep(List<Expr> elements, boolean detach, Position at, boolean last, List<Slot> kept)
        implements Step.Write {
    @Override
    public List<Expr> reads() {
        return elements;
    }

    @Override
    public DeleteStep keeping(List<Slot> live, boolean isLast) {
        return new DeleteStep(elements, detach, at, isLast, live);
    }

    @Override
    public String describe() {
        return (detach ? "DetachDelete " : "Delete ") + Expr.join(elements, ", ");
    }
}
