package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.syntax.Position;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;

/** A vertex that {@code INSERT} creates or, if it has ends (source, then target), an edge. */
public record NewElement(
        Slot slot, IntList labels, List<Slot> ends, IntList properties, List<Expr> values, Position at) {}
