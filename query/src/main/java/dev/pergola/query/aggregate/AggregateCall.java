package dev.pergola.query.aggregate;

import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.syntax.Position;

/** An aggregate and its argument. */
public record AggregateCall(AggregateFunction function, Mode mode, Expr argument, Position at) {
    /** The argument of {@code count(*)}. */
    public static final Expr EVERY_ROW = new Constant(true);

    /** How the argument's values are taken. */
    public enum Mode {
        ALL,
        DISTINCT,
        /** For a count: each value says how many rows its row stands for. */
        WEIGHTS
    }

    /** Whether a repeated row leaves the result as it is. */
    public boolean ignoresDuplicates() {
        return mode == Mode.DISTINCT || function == AggregateFunction.MIN || function == AggregateFunction.MAX;
    }

    public Accumulator start(Execution run) {
        Accumulator accumulator =
                switch (function) {
                    case COUNT -> new Count(mode == Mode.WEIGHTS, at);
                    case SUM, AVG -> new Sum(function, at);
                    case MIN, MAX -> new Extreme(function == AggregateFunction.MIN, run.meter());
                };
        return mode == Mode.DISTINCT ? new DistinctValues(accumulator, run) : accumulator;
    }

    @Override
    public String toString() {
        return switch (mode) {
            case ALL -> function.text() + "(" + (argument.equals(EVERY_ROW) ? "*" : argument) + ")";
            case DISTINCT -> function.text() + "(DISTINCT " + argument + ")";
            case WEIGHTS -> "sum(" + argument + ")";
        };
    }
}
