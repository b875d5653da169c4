package dev.pergola.query.function;

import dev.pergola.query.budget.Meter;
import dev.pergola.query.syntax.Position;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.value.Literals;

/** The pattern that one {@code LIKE} used last: {@code %} is any text and {@code _} any one character. */
final class LikePattern {
    private static final int ANY_TEXT = -1;
    private static final int ANY_CHARACTER = -2;

    private final Meter meter;
    private String source = "";
    private String sourceEscape = "";
    private int[] symbols = {};
    private int count;

    LikePattern(Meter meter) {
        this.meter = meter;
    }

    /** An empty escape is none. */
    LikePattern use(String pattern, String escape, Position at) {
        if (pattern.equals(source) && escape.equals(sourceEscape)) {
            return this;
        } else if (Texts.length(escape) > 1) {
            throw at.error(
                    ErrorCode.INVALID_ARGUMENT, "ESCAPE takes one character, not " + Literals.show(escape) + ".");
        }
        meter.reserve((long) Integer.BYTES * (pattern.length() - symbols.length));
        symbols = new int[pattern.length()];
        source = "";
        count = 0;
        int escaper = escape.isEmpty() ? -1 : escape.codePointAt(0);
        boolean escaped = false;
        for (int i = 0; i < pattern.length(); i = pattern.offsetByCodePoints(i, 1)) {
            int code = pattern.codePointAt(i);
            if (escaped || code != escaper) {
                symbols[count++] = escaped ? code : symbol(code);
            }
            escaped = !escaped && code == escaper;
        }
        if (escaped) {
            count = 0;
            throw at.error(ErrorCode.INVALID_ARGUMENT, "The pattern ends in its escape character. Write that twice.");
        }
        source = pattern;
        sourceEscape = escape;
        return this;
    }

    private static int symbol(int code) {
        return switch (code) {
            case '%' -> ANY_TEXT;
            case '_' -> ANY_CHARACTER;
            default -> code;
        };
    }

    /** After a mismatch only the last {@code %} takes one more character, so there is no exponential case. */
    boolean matches(String text) {
        int at = 0;
        int next = 0;
        int retrySymbol = -1;
        int retryAt = 0;
        while (at < text.length()) {
            int code = text.codePointAt(at);
            if (next < count && symbols[next] == ANY_TEXT) {
                retrySymbol = ++next;
                retryAt = at;
                if (next == count) {
                    return true;
                }
            } else if (next < count && (symbols[next] == code || symbols[next] == ANY_CHARACTER)) {
                at += Character.charCount(code);
                next++;
            } else if (retrySymbol < 0) {
                return false;
            } else {
                meter.work(1 + (at - retryAt) / 8);
                retryAt += Character.charCount(text.codePointAt(retryAt));
                at = retryAt;
                next = retrySymbol;
            }
        }
        while (next < count && symbols[next] == ANY_TEXT) {
            next++;
        }
        return next == count;
    }
}
