package dev.pergola.query.load;

import com.fasterxml.jackson.core.io.NumberInput;
import dev.pergola.storage.value.Decimals;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a cell as a number. A strict reading refuses what the number would not keep: leading zeros, a plus sign, and more
 * digits than it holds. A column whose header declares a number is read leniently.
 */
final class NumberText {
    private static final int SAFE_INTEGER_DIGITS = 18;
    private static final int SAFE_WHOLE_DIGITS = 15;
    /** Enough to print any float, so that such text is taken to be a printed float. */
    private static final int PRINTED_DIGITS = 17;

    private static final double[] POWERS_OF_TEN = DoubleStream.iterate(1, power -> 10 * power)
            .limit(SAFE_WHOLE_DIGITS + 1)
            .toArray();
    private static final int MAX_LENGTH = 400;
    private static final char MINUS_SIGN = '\u2212';
    private static final int FULL_WIDTH_OFFSET = '\uFF10' - '0';

    private NumberText() {}

    /** A {@link Long}, a {@link Double}, or null. */
    static @Nullable Number read(char[] chars, int from, int until, DecimalMark mark, boolean lenient) {
        if (until - from > MAX_LENGTH) {
            return null;
        }
        char decimal = mark == DecimalMark.POINT ? '.' : ',';
        for (int i = from; i < until; i++) {
            char character = chars[i];
            if (isTypographic(character)) {
                char[] typed = Arrays.copyOfRange(chars, from, until);
                for (int at = 0; at < typed.length; at++) {
                    if (isTypographic(typed[at])) {
                        typed[at] = typed[at] == MINUS_SIGN ? '-' : (char) (typed[at] - FULL_WIDTH_OFFSET);
                    }
                }
                return read(typed, 0, typed.length, mark, lenient);
            } else if (character != '.' || decimal != '.') {
                if (character == decimal || isGroupMark(character)) {
                    char[] plain = ungrouped(chars, from, until, decimal);
                    return plain == null ? null : readPlain(plain, 0, plain.length, lenient);
                }
            }
        }
        return readPlain(chars, from, until, lenient);
    }

    /** A number with all the digits that are written, or null. */
    static @Nullable BigDecimal readDecimal(char[] chars, int from, int until, DecimalMark mark) {
        char[] plain = from == until || until - from > MAX_LENGTH
                ? null
                : ungrouped(chars, from, until, mark == DecimalMark.POINT ? '.' : ',');
        return plain == null ? null : Decimals.parse(new String(plain));
    }

    /** An ID as an integer, or null. {@code 12.0} counts: data frames write IDs so once a column has a gap. */
    static @Nullable Long readId(char[] chars, int from, int until, boolean lenient) {
        boolean pointZero = until - from > 2 && chars[until - 2] == '.' && chars[until - 1] == '0';
        return readPlain(chars, from, pointZero ? until - 2 : until, lenient) instanceof Long id ? id : null;
    }

    /** Whether a number is written as a query would write it, with no groups and no decimal comma. */
    static boolean isPlain(char[] chars, int from, int until, DecimalMark mark) {
        for (int i = from; i < until; i++) {
            if (isTypographic(chars[i]) || (isGroupMark(chars[i]) && (chars[i] != '.' || mark == DecimalMark.COMMA))) {
                return false;
            }
        }
        return true;
    }

    /** A minus sign, or the full-width form of a sign, a mark or a digit. */
    private static boolean isTypographic(char character) {
        return character == MINUS_SIGN || (character >= '\uFF0B' && character <= '\uFF19');
    }

    private static boolean isGroupMark(char character) {
        return character < '0'
                ? character == ',' || character == '.' || character == '\''
                : character == '\u00A0' || character == '\u202F' || character == '\u2009' || character == '\u2019';
    }

    /** The number with a point and no groups, or null if its whole part is not grouped in threes by one mark. */
    private static char @Nullable [] ungrouped(char[] chars, int from, int until, char decimal) {
        StringBuilder plain = new StringBuilder(until - from);
        int start = chars[from] == '-' || chars[from] == '+' ? from + 1 : from;
        int end = digitsEnd(chars, start, until);
        plain.append(chars, from, end - from);
        if (end < until && chars[end] != decimal && isGroupMark(chars[end])) {
            if (end == start || end - start > 3 || chars[start] == '0') {
                return null;
            }
            for (char group = chars[end]; end < until && chars[end] == group; end += 4) {
                if (digitsEnd(chars, end + 1, until) != end + 4) {
                    return null;
                }
                plain.append(chars, end + 1, 3);
            }
        }
        for (int i = end; i < until; i++) {
            if (chars[i] != decimal && isGroupMark(chars[i])) {
                return null;
            }
            plain.append(chars[i] == decimal ? '.' : chars[i]);
        }
        return plain.toString().toCharArray();
    }

    private static @Nullable Number readPlain(char[] chars, int from, int until, boolean lenient) {
        if (from == until || until - from > MAX_LENGTH) {
            return null;
        }
        boolean negative = chars[from] == '-';
        int start = negative || (lenient && chars[from] == '+') ? from + 1 : from;
        long whole = 0;
        int end = start;
        for (; end < until && isDigit(chars[end]); end++) {
            whole = 10 * whole + (chars[end] - '0');
        }
        int digits = end - start;
        if (!lenient && digits > 1 && chars[start] == '0') {
            return null;
        } else if (end < until) {
            return digits == 0 && chars[end] != '.'
                    ? readNonFinite(chars, start, until, negative)
                    : readFloat(chars, from, end, until, digits, lenient);
        } else if (digits > SAFE_INTEGER_DIGITS) {
            return readLongInteger(new String(chars, from, until - from), lenient);
        }
        return digits == 0 ? null : Long.valueOf(negative ? -whole : whole);
    }

    private static @Nullable Number readLongInteger(String text, boolean lenient) {
        try {
            return Long.valueOf(text);
        } catch (NumberFormatException tooLarge) {
            double nearest = Double.parseDouble(text);
            return lenient && Double.isFinite(nearest) ? Double.valueOf(nearest) : null;
        }
    }

    private static @Nullable Number readFloat(
            char[] chars, int from, int wholeEnd, int until, int wholeDigits, boolean lenient) {
        int end = chars[wholeEnd] == '.' ? digitsEnd(chars, wholeEnd + 1, until) : wholeEnd;
        int fractionDigits = Math.max(0, end - wholeEnd - 1);
        if (end > wholeEnd && fractionDigits == 0 && (!lenient || wholeDigits == 0)) {
            return null;
        } else if (end < until && !isExponent(chars, end, until)) {
            return null;
        }
        if (end == until && wholeDigits + fractionDigits <= SAFE_WHOLE_DIGITS) {
            return shortFloat(chars, from, until, fractionDigits);
        }
        double value = NumberInput.parseDouble(chars, from, until - from, true);
        boolean surelyKept = wholeDigits <= SAFE_WHOLE_DIGITS
                && wholeDigits + fractionDigits <= PRINTED_DIGITS
                && (end == until || Math.abs(value) >= Double.MIN_NORMAL);
        return Double.isFinite(value)
                        && (lenient || surelyKept || keeps(value, new BigDecimal(chars, from, until - from)))
                ? Double.valueOf(value)
                : null;
    }

    /** The digits and the power of ten are both exact as floats, so their quotient is the nearest float. */
    private static double shortFloat(char[] chars, int from, int until, int fractionDigits) {
        long digits = 0;
        for (int i = from; i < until; i++) {
            digits = isDigit(chars[i]) ? 10 * digits + (chars[i] - '0') : digits;
        }
        double magnitude = digits / POWERS_OF_TEN[fractionDigits];
        return chars[from] == '-' ? -magnitude : magnitude;
    }

    private static boolean keeps(double value, BigDecimal written) {
        BigDecimal digits = written.stripTrailingZeros();
        if (value == 0) {
            return digits.signum() == 0;
        }
        return (digits.precision() <= PRINTED_DIGITS && digits.scale() > 0)
                || new BigDecimal(value)
                                .round(new MathContext(digits.precision()))
                                .compareTo(digits)
                        == 0;
    }

    private static boolean isExponent(char[] chars, int from, int until) {
        int start = from + 1 < until && (chars[from + 1] == '-' || chars[from + 1] == '+') ? from + 2 : from + 1;
        return (chars[from] == 'e' || chars[from] == 'E')
                && start < until
                && until - start <= 4
                && digitsEnd(chars, start, until) == until;
    }

    private static @Nullable Number readNonFinite(char[] chars, int from, int until, boolean negative) {
        if (until - from != "nan".length() && until - from != "infinity".length()) {
            return null;
        }
        return switch (new String(chars, from, until - from).toLowerCase(Locale.ROOT)) {
            case "nan" -> Double.valueOf(Double.NaN);
            case "inf", "infinity" -> Double.valueOf(negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY);
            default -> null;
        };
    }

    private static int digitsEnd(char[] chars, int from, int until) {
        int end = from;
        while (end < until && isDigit(chars[end])) {
            end++;
        }
        return end;
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }
}
