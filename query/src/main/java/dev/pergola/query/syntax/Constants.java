package dev.pergola.query.syntax;

import static dev.pergola.query.syntax.GrammarParser.*;

import dev.pergola.storage.value.Blob;
import dev.pergola.storage.value.DateTimes;
import dev.pergola.storage.value.Decimals;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.util.HexFormat;
import java.util.Locale;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Reads the values of literal tokens. */
final class Constants {
    private Constants() {}

    static @Nullable Object value(Tokens tokens, Token token) {
        return switch (token.getType()) {
            case INTEGER, FLOAT -> number(tokens, token, false);
            case TEXT, DOUBLE_QUOTED -> Tokens.unquote(token.getText());
            case BYTES -> blob(tokens, token);
            case TRUE -> true;
            case FALSE -> false;
            default -> null;
        };
    }

    /** The sign is read with the digits, since the least integer has no positive twin. */
    static Number number(Tokens tokens, Token token, boolean negative) {
        String sign = negative ? "-" : "";
        String digits = token.getText().replace("_", "");
        // As in PostgreSQL, a number of SQL's with a point is exact, and so is one that no integer holds.
        BigDecimal exact =
                tokens.inSql && digits.chars().allMatch(c -> c <= '9') ? Decimals.parse(sign.concat(digits)) : null;
        if (exact != null && (exact.scale() > 0 || exact.unscaledValue().bitLength() >= Long.SIZE)) {
            return exact;
        } else if (token.getType() == FLOAT) {
            double number = Double.parseDouble(sign.concat(digits));
            if (Double.isInfinite(number)) {
                throw tokens.error(token, Tokens.show(token) + " is too large for a 64-bit float.");
            }
            return number;
        }
        boolean hexadecimal = digits.regionMatches(true, 0, "0x", 0, 2);
        try {
            return Long.parseLong(sign.concat(digits.substring(hexadecimal ? 2 : 0)), hexadecimal ? 16 : 10);
        } catch (NumberFormatException tooLarge) {
            throw tokens.error(
                    token, Tokens.show(token) + " is too large for a 64-bit integer. Write it as a float or as text.");
        }
    }

    /** A bound of a quantifier or a selector. */
    static int count(Tokens tokens, Token token) {
        double count = number(tokens, token, false).doubleValue();
        if (count >= Chain.Quantifier.UNBOUNDED) {
            throw tokens.error(token, "this number must be less than " + Chain.Quantifier.UNBOUNDED + ".");
        }
        return (int) count;
    }

    /** The type of a cast. GQL's plain integer is the one that graphs store, of 64 bits. */
    static String type(Tokens tokens, String words, GrammarParser.@Nullable TypeSizeContext sizes) {
        String name = words.toLowerCase(Locale.ROOT);
        return !tokens.inSql && (name.equals("integer") || name.equals("int")) ? "bigint" : name + sizes(tokens, sizes);
    }

    /** The last words of a type's name, if they are about its time zone. */
    static String zone(GrammarParser.@Nullable TypeZoneContext node) {
        return node == null ? "" : " " + node.start.getText() + " time zone";
    }

    /** The sizes of a type as its name ends in them, such as {@code (10,2)}. */
    static String sizes(Tokens tokens, GrammarParser.@Nullable TypeSizeContext node) {
        return node == null
                ? ""
                : node.INTEGER().stream()
                        .map(size -> Integer.toString(count(tokens, size.getSymbol())))
                        .collect(Collectors.joining(",", "(", ")"));
    }

    static Instant dateTime(Tokens tokens, Token token) {
        Instant instant = DateTimes.parse(Tokens.unquote(token.getText()));
        if (instant == null) {
            throw tokens.error(
                    token, Tokens.show(token) + " is not a date-time. Write one like '2024-05-17T09:30:00Z'.");
        }
        return instant;
    }

    static LocalDate date(Tokens tokens, Token token) {
        return DateTimes.dateOf(dateTime(tokens, token));
    }

    static LocalTime time(Tokens tokens, Token token) {
        LocalTime time = DateTimes.timeOfDay(Tokens.unquote(token.getText()));
        if (time == null) {
            throw tokens.error(token, Tokens.show(token) + " is not a time of day. Write one like '09:30:00'.");
        }
        return time;
    }

    private static Blob blob(Tokens tokens, Token token) {
        try {
            return new Blob(HexFormat.of()
                    .parseHex(Tokens.unquote(token.getText().substring(1)).replace(" ", "")));
        } catch (IllegalArgumentException notHexadecimal) {
            throw tokens.error(token, "a blob is pairs of hexadecimal digits, such as X'00ff'.");
        }
    }
}
