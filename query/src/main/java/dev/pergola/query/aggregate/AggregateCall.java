package dev.pergola.query.aggregate;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.expr.Constant;
import dev.pergola.query.expr.Evaluator;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Expr;
import dev.pergola.query.expr.Mismatch;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.ValueKind;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An aggregate, its argument and, if it takes one, a second argument that is the same for all rows. */
public record AggregateCall(
        AggregateFunction function,
        Mode mode,
        Expr argument,
        @Nullable Expr setting,
        Position at) {
    /** The argument of {@code count(*)}. */
    public static final Expr EVERY_ROW = new Constant(true);

    /** How the argument's values are taken. */
    public enum Mode {
        ALL,
        DISTINCT,
        /** For a count: each value says how many rows its row stands for. */
        WEIGHTS
    }

    public AggregateCall(AggregateFunction function, Mode mode, Expr argument, Position at) {
        this(function, mode, argument, null, at);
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
                    case MIN, MAX, BOOL_AND, BOOL_OR ->
                        new Extreme(
                                function == AggregateFunction.MIN || function == AggregateFunction.BOOL_AND,
                                run.meter());
                    case STDDEV_SAMP, STDDEV_POP, VAR_SAMP, VAR_POP -> new Spread(function, at);
                    case COLLECT_LIST -> new Collected(values(run), null, at);
                    case STRING_AGG -> new Collected(values(run), (String) settingIn(run), at);
                    case MEDIAN -> new Percentile(values(run), 0.5, false, run.meter());
                    case PERCENTILE_CONT, PERCENTILE_DISC ->
                        new Percentile(
                                values(run),
                                fractionIn(run),
                                function == AggregateFunction.PERCENTILE_DISC,
                                run.meter());
                };
        return mode == Mode.DISTINCT ? new DistinctValues(accumulator, run) : accumulator;
    }

    private GroupValues values(Execution run) {
        return new GroupValues(function, run.meter(), at);
    }

    private Object settingIn(Execution run) {
        Object value = new Evaluator(run).valueOf(Objects.requireNonNull(setting), Batch.ONE_ROW);
        if (value == null || !function.signature().accepts(1, ValueKind.of(value))) {
            throw Mismatch.of(at, function.signature().need(1), value);
        }
        return value;
    }

    private double fractionIn(Execution run) {
        Number fraction = (Number) settingIn(run);
        if (fraction.doubleValue() >= 0 && fraction.doubleValue() <= 1) {
            return fraction.doubleValue();
        }
        throw at.error(
                ErrorCode.INVALID_ARGUMENT,
                function.text() + " needs a fraction from 0 to 1, such as 0.95, but got " + fraction + ".");
    }

    @Override
    public String toString() {
        String end = setting == null ? ")" : ", " + setting + ")";
        return switch (mode) {
            case ALL ->
                function.text() + "("
                        + (function == AggregateFunction.COUNT && argument.equals(EVERY_ROW) ? "*" : argument) + end;
            case DISTINCT -> function.text() + "(DISTINCT " + argument + end;
            case WEIGHTS -> "sum(" + argument + ")";
        };
    }
}
