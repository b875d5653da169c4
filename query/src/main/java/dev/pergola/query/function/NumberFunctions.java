package dev.pergola.query.function;

import static dev.pergola.query.function.ScalarFunction.define;

import dev.pergola.query.format.CellText;
import dev.pergola.storage.value.Decimals;
import dev.pergola.storage.value.Values;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** The functions on numbers. None turns finite numbers into NaN or infinity: that is an error. */
final class NumberFunctions {
    static final List<ScalarFunction> ALL = List.of(
            define(
                    "abs(number)",
                    "The magnitude.",
                    "abs(-3)",
                    "3",
                    in -> in.get(0) instanceof Long whole
                            ? (Object) Math.absExact(whole)
                            : in.get(0) instanceof BigDecimal decimal
                                    ? decimal.abs()
                                    : (Object) Math.abs(in.number(0))),
            define("sign(number): integer", "-1, 0 or 1.", "sign(-2.5)", "-1", in ->
                    (long) Integer.signum(Values.compare(in.get(0), 0L))),
            define("floor(number)", "Rounded down.", "floor(-2.5)", "-3.0", in -> rounded(in, RoundingMode.FLOOR)),
            define("ceil/ceiling(number)", "Rounded up.", "ceil(2.1)", "3.0", in -> rounded(in, RoundingMode.CEILING)),
            define(
                    "round(number, digits: integer?)",
                    "Rounded to so many digits after the point. A half goes away from zero.",
                    "round(2.675, 2)",
                    "2.68",
                    in -> rounded(in, RoundingMode.HALF_UP)),
            define(
                    "trunc(number, digits: integer?)",
                    "Rounded towards zero.",
                    "trunc(1299, -2)",
                    "1200",
                    in -> rounded(in, RoundingMode.DOWN)),
            define("mod(number, divisor: number)", "The same as `%`.", "mod(-7, 3)", "-1", null),
            define(
                    "power/pow(base: number, exponent: number): float",
                    "The power, as a float.",
                    "power(2, 10)",
                    "1024.0",
                    in -> defined(in, StrictMath.pow(in.number(0), in.number(1)))),
            onFloat("sqrt", "The square root.", "sqrt(9)", "3.0", Math::sqrt),
            onFloat("cbrt", "The cube root.", "cbrt(-8)", "-2.0", StrictMath::cbrt),
            onFloat("exp", "e to that power.", "exp(0)", "1.0", StrictMath::exp),
            onFloat("ln", "The natural logarithm.", "ln(1)", "0.0", StrictMath::log),
            onFloat("log10", "The logarithm to base 10.", "log10(1000)", "3.0", StrictMath::log10),
            define(
                    "log(base: number, number): float",
                    "The logarithm to a base.",
                    "log(2, 8)",
                    "3.0",
                    in -> defined(
                            in,
                            in.number(0) == 0
                                    ? Double.NaN
                                    : StrictMath.log10(in.number(1)) / StrictMath.log10(in.number(0)))),
            define("pi(): float", "π.", "round(pi(), 4)", "3.1416", in -> Math.PI),
            onFloat("degrees", "Radians as degrees.", "degrees(pi())", "180.0", Math::toDegrees),
            onFloat("radians", "Degrees as radians.", "radians(180) = pi()", "true", Math::toRadians),
            onFloat("sin", "The sine of an angle in radians.", "sin(pi() / 2)", "1.0", StrictMath::sin),
            onFloat("cos", "The cosine.", "cos(pi())", "-1.0", StrictMath::cos),
            onFloat("tan", "The tangent.", "round(tan(1), 3)", "1.557", StrictMath::tan),
            onFloat("cot", "The cotangent.", "round(cot(1), 3)", "0.642", angle -> 1 / StrictMath.tan(angle)),
            onFloat("asin", "The angle with that sine.", "degrees(asin(1))", "90.0", StrictMath::asin),
            onFloat("acos", "The angle with that cosine.", "degrees(acos(-1))", "180.0", StrictMath::acos),
            onFloat("atan", "The angle with that tangent.", "degrees(atan(1))", "45.0", StrictMath::atan),
            define(
                    "atan2(y: number, x: number): float",
                    "The angle of a point.",
                    "degrees(atan2(1, -1))",
                    "135.0",
                    in -> StrictMath.atan2(in.number(0), in.number(1))),
            onFloat("sinh", "The hyperbolic sine.", "round(sinh(1), 3)", "1.175", StrictMath::sinh),
            onFloat("cosh", "The hyperbolic cosine.", "round(cosh(1), 3)", "1.543", StrictMath::cosh),
            onFloat("tanh", "The hyperbolic tangent.", "round(tanh(1), 3)", "0.762", StrictMath::tanh),
            define(
                    "random(): float",
                    "A float from 0 up to 1, another for each row.",
                    "random() < 1",
                    "true",
                    in -> ThreadLocalRandom.current().nextDouble()));

    /** No float has a digit further than this from the point. */
    private static final int MAX_DIGITS = 400;

    private NumberFunctions() {}

    private static ScalarFunction onFloat(
            String name, String meaning, String example, String answer, DoubleUnaryOperator function) {
        return define(
                name + "(number): float",
                meaning,
                example,
                answer,
                in -> defined(in, function.applyAsDouble(in.number(0))));
    }

    private static double defined(Arguments in, double result) {
        if (!Double.isFinite(result) && IntStream.range(0, in.count()).allMatch(i -> Double.isFinite(in.number(i)))) {
            throw new ArithmeticException("the result is not a finite number");
        }
        return result;
    }

    /** A float is rounded as it is printed, so 2.675 is a half although the nearest float is a little less. */
    private static Object rounded(Arguments in, RoundingMode mode) {
        int digits = (int) Math.max(-MAX_DIGITS, Math.min(MAX_DIGITS, in.integerOr(1, 0)));
        if (in.get(0) instanceof Long whole) {
            return digits >= 0
                    ? whole
                    : BigDecimal.valueOf(whole).setScale(digits, mode).longValueExact();
        } else if (in.get(0) instanceof BigDecimal decimal) {
            return Decimals.bounded(decimal.setScale(digits, mode));
        }
        double number = in.number(0);
        if (digits == 0 || !Double.isFinite(number)) {
            return toWhole(number, mode);
        }
        in.meter().work(16);
        return defined(
                in, new BigDecimal(CellText.of(number)).setScale(digits, mode).doubleValue());
    }

    static double toWhole(double number, RoundingMode mode) {
        double down = number < 0 ? Math.ceil(number) : Math.floor(number);
        double whole =
                switch (mode) {
                    case FLOOR -> Math.floor(number);
                    case CEILING -> Math.ceil(number);
                    case HALF_UP -> Math.abs(number - down) >= 0.5 ? down + Math.signum(number) : down;
                    default -> down;
                };
        return whole == 0 ? 0.0 : whole;
    }
}
