package dev.pergola.query.plan;

import dev.pergola.query.expr.Expr;
import dev.pergola.query.syntax.Position;
import java.util.List;

/** One change that {@code SET} or {@code REMOVE} makes to an element. */
public sealed interface Assignment {
    default List<Expr> reads() {
        return List.of();
    }

    /** NULL removes the property. */
    record Property(int property, Expr value) implements Assignment {
        @Override
        public List<Expr> reads() {
            return List.of(value);
        }
    }

    /** Sets the entries of a map, or the properties of another element, whose names only the run shows. */
    record Entries(Expr map, Position at) implements Assignment {
        @Override
        public List<Expr> reads() {
            return List.of(map);
        }
    }

    record RemoveAllProperties() implements Assignment {}

    record Label(int label, boolean add) implements Assignment {}
}
