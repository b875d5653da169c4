package dev.pergola.storage.value;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** Exact decimal numbers. As a value, a decimal has a scale that is not negative, and a bounded number of digits. */
public final class Decimals {
    /** The most digits on each side of the point. So every decimal lies within the range of floats. */
    public static final int MAX_DIGITS = 300;

    private static final int QUOTIENT_DIGITS = 17;
    private static final int LONGEST_TEXT = 4 * MAX_DIGITS;

    /** No two decimals of this many digits have the same nearest float. */
    private static final int DISTINCT_DIGITS = 15;

    /** From here on every float is a whole number. */
    private static final double TWO_TO_53 = 0x1p53;

    private Decimals() {}

    /** The number as a value: digits past the last place are rounded. Throws {@link ArithmeticException} if it is too large. */
    public static BigDecimal bounded(BigDecimal number) {
        long wholeDigits = (long) number.precision() - number.scale();
        if (number.signum() == 0 || wholeDigits < -MAX_DIGITS) {
            return BigDecimal.ZERO.setScale(Math.max(0, Math.min(MAX_DIGITS, number.scale())));
        } else if (wholeDigits > MAX_DIGITS) {
            throw new ArithmeticException("a decimal has at most " + MAX_DIGITS + " digits before the point");
        }
        return number.setScale(Math.max(0, Math.min(MAX_DIGITS, number.scale())), RoundingMode.HALF_UP);
    }

    /** The decimal that a text spells, or null if it spells none that {@link #bounded} takes. */
    public static @Nullable BigDecimal parse(String text) {
        try {
            return text.length() > LONGEST_TEXT ? null : bounded(new BigDecimal(text));
        } catch (NumberFormatException | ArithmeticException notADecimal) {
            return null;
        }
    }

    /**
     * An integer or a finite float as a decimal. A float below 2^53 counts as the fewest digits that give it back, so
     * 0.1 is a tenth. Index keys rest on this, so it must not depend on the JDK, as {@link Double#toString} does.
     */
    public static BigDecimal of(Number number) {
        if (number instanceof BigDecimal decimal) {
            return decimal;
        } else if (number instanceof Long whole) {
            return BigDecimal.valueOf(whole);
        }
        double real = number.doubleValue();
        BigDecimal exact = new BigDecimal(real);
        for (int digits = DISTINCT_DIGITS; Math.abs(real) < TWO_TO_53 && digits < exact.precision(); digits++) {
            BigDecimal rounded = exact.round(new MathContext(digits, RoundingMode.HALF_EVEN));
            if (rounded.doubleValue() == real) {
                return rounded.stripTrailingZeros();
            }
        }
        return exact;
    }

    /** Compares with any number, and with a float as {@link #of} reads it. */
    public static int compare(BigDecimal decimal, Number other) {
        if (other instanceof Double real) {
            int order = Values.compareFloats(decimal.doubleValue(), real);
            if (order != 0 || (decimal.precision() <= DISTINCT_DIGITS && Math.abs(real) < TWO_TO_53)) {
                return order;
            }
        }
        return decimal.compareTo(of(other));
    }

    /** The quotient to at least 17 significant digits, and at least the scale of each operand. */
    public static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
        int least = Math.max(dividend.scale(), divisor.scale());
        int wholeDigits = dividend.precision() - dividend.scale() - (divisor.precision() - divisor.scale());
        BigDecimal quotient = dividend.divide(
                        divisor, Math.max(least, QUOTIENT_DIGITS - wholeDigits), RoundingMode.HALF_UP)
                .stripTrailingZeros();
        return quotient.scale() < least ? quotient.setScale(least) : quotient;
    }

    /** The integer or float that is the same as the decimal, if there is one; else the decimal. */
    public static Number simplest(BigDecimal decimal) {
        double nearest = decimal.doubleValue();
        if (Math.abs(nearest) >= TWO_TO_53 && decimal.compareTo(BigDecimal.valueOf(decimal.longValue())) == 0) {
            return decimal.longValue();
        }
        return compare(decimal, nearest) == 0 ? (Number) nearest : decimal;
    }
}
