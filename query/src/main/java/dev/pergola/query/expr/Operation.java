package dev.pergola.query.expr;

import dev.pergola.query.batch.Vectors;
import dev.pergola.query.syntax.Expression.Operator;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Decimals;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.Values;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An operator and its right operand. Integers divide towards zero. A float makes the result a float, and else a decimal makes it a decimal. A date moves by whole days. Overflow and division by zero are errors. */
public record Operation(Operator operator, Expr operand, Position at) {
    private static final int MAX_TEXT_LENGTH = 1 << 29;

    /** Throws if a text that is about to be built would be too long, whatever the memory. */
    public static void checkTextLength(long length, Position at) {
        if (length > MAX_TEXT_LENGTH) {
            throw at.error(
                    ErrorCode.LIMIT_EXCEEDED, "The text is past the limit of " + MAX_TEXT_LENGTH + " characters.");
        }
    }

    void apply(ValueVector lefts, ValueVector rights, int count, Evaluator evaluator, ValueVector into) {
        boolean numeric = operator != Operator.CONCATENATE
                && Vectors.isNumeric(lefts.layout())
                && Vectors.isNumeric(rights.layout());
        boolean whole = lefts.layout() == Layout.INTEGERS && rights.layout() == Layout.INTEGERS;
        Layout layout = whole ? Layout.INTEGERS : Layout.FLOATS;
        if (numeric && !lefts.mayHaveNulls() && !rights.mayHaveNulls()) {
            long[] results = into.extend(layout, count);
            for (int row = 0; row < count; row++) {
                results[row] = onBits(whole, lefts, rights, row);
            }
            return;
        }
        for (int row = 0; row < count; row++) {
            if (lefts.isNull(row) || rights.isNull(row)) {
                into.appendNull();
            } else if (numeric) {
                into.appendBits(layout, onBits(whole, lefts, rights, row));
            } else {
                into.append(onObjects(lefts.get(row), rights.get(row), evaluator));
            }
        }
    }

    private long onBits(boolean whole, ValueVector lefts, ValueVector rights, int row) {
        return whole
                ? onIntegers(lefts.bits()[row], rights.bits()[row])
                : Double.doubleToRawLongBits(onFloats(Vectors.asFloat(lefts, row), Vectors.asFloat(rights, row)));
    }

    private Object onObjects(@Nullable Object left, @Nullable Object right, Evaluator evaluator) {
        if (operator == Operator.CONCATENATE) {
            return concatenate(left, right, evaluator);
        } else if (left instanceof Long first && right instanceof Long second) {
            return onIntegers(first, second);
        } else if (left instanceof Number first && right instanceof Number second) {
            return left instanceof Double || right instanceof Double
                    ? (Object) onFloats(first.doubleValue(), second.doubleValue())
                    : onDecimals(Decimals.of(first), Decimals.of(second));
        } else if (operator == Operator.SUBTRACT
                && left instanceof LocalDate until
                && right instanceof LocalDate from) {
            return until.toEpochDay() - from.toEpochDay();
        } else if (left instanceof LocalDate date
                && right instanceof Long days
                && (operator == Operator.ADD || operator == Operator.SUBTRACT)) {
            return onDate(date, days);
        } else if (operator == Operator.ADD && left instanceof Long days && right instanceof LocalDate date) {
            return onDate(date, days);
        }
        String hint = operator == Operator.ADD ? " (|| joins texts and lists)" : "";
        throw Mismatch.of(at, symbol() + " needs numbers" + hint, left instanceof Number ? right : left);
    }

    private Object concatenate(@Nullable Object left, @Nullable Object right, Evaluator evaluator) {
        evaluator.hold(Values.weigh(left) + Values.weigh(right));
        if (left instanceof String first && right instanceof String second) {
            checkTextLength((long) first.length() + second.length(), at);
            return first + second;
        } else if (left instanceof List<?> first && right instanceof List<?> second) {
            List<@Nullable Object> both = new ArrayList<>(first);
            both.addAll(second);
            return Collections.unmodifiableList(both);
        }
        boolean leftFits = left instanceof String || left instanceof List<?>;
        throw Mismatch.of(at, "|| needs two texts or two lists", leftFits ? right : left);
    }

    private long onIntegers(long left, long right) {
        try {
            return switch (operator) {
                case ADD -> Math.addExact(left, right);
                case SUBTRACT -> Math.subtractExact(left, right);
                case MULTIPLY -> Math.multiplyExact(left, right);
                case DIVIDE -> right == -1 ? Math.negateExact(left) : left / right;
                case MODULO -> left % right;
                case CONCATENATE -> throw new IllegalStateException("|| is not arithmetic");
            };
        } catch (ArithmeticException e) {
            throw right == 0 ? divisionByZero() : overflow(left, right, "a 64-bit integer. Use floats");
        }
    }

    private double onFloats(double left, double right) {
        if (right == 0 && (operator == Operator.DIVIDE || operator == Operator.MODULO)) {
            throw divisionByZero();
        }
        double result =
                switch (operator) {
                    case ADD -> left + right;
                    case SUBTRACT -> left - right;
                    case MULTIPLY -> left * right;
                    case DIVIDE -> left / right;
                    case MODULO -> left % right;
                    case CONCATENATE -> throw new IllegalStateException("|| is not arithmetic");
                };
        if (Double.isInfinite(result) && Double.isFinite(left) && Double.isFinite(right)) {
            throw overflow(left, right, "a 64-bit float. Scale the numbers down");
        }
        return result;
    }

    private BigDecimal onDecimals(BigDecimal left, BigDecimal right) {
        try {
            return Decimals.bounded(
                    switch (operator) {
                        case ADD -> left.add(right);
                        case SUBTRACT -> left.subtract(right);
                        case MULTIPLY -> left.multiply(right);
                        case DIVIDE -> Decimals.divide(left, right);
                        case MODULO -> left.remainder(right).setScale(Math.max(left.scale(), right.scale()));
                        case CONCATENATE -> throw new IllegalStateException("|| is not arithmetic");
                    });
        } catch (ArithmeticException e) {
            throw right.signum() == 0
                    ? divisionByZero()
                    : overflow(Literals.show(left), Literals.show(right), "a decimal. Scale the numbers down");
        }
    }

    private LocalDate onDate(LocalDate date, long days) {
        try {
            return operator == Operator.ADD ? date.plusDays(days) : date.minusDays(days);
        } catch (ArithmeticException | DateTimeException e) {
            throw overflow(date, days, "the calendar");
        }
    }

    private CodedException divisionByZero() {
        return at.error(ErrorCode.ARITHMETIC_ERROR, "Division by zero. Filter out the rows where the divisor is 0.");
    }

    private CodedException overflow(Object left, Object right, String what) {
        return at.error(ErrorCode.ARITHMETIC_ERROR, left + " " + symbol() + " " + right + " overflows " + what + ".");
    }

    private String symbol() {
        return switch (operator) {
            case ADD -> "+";
            case SUBTRACT -> "-";
            case MULTIPLY -> "*";
            case DIVIDE -> "/";
            case MODULO -> "%";
            case CONCATENATE -> "||";
        };
    }

    @Override
    public String toString() {
        return symbol() + " " + operand;
    }
}
