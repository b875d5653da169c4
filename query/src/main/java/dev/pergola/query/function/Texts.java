package dev.pergola.query.function;

import dev.pergola.query.budget.Meter;
import java.util.Locale;
import java.util.function.IntPredicate;

/** Works on text by code points, in linear time. */
final class Texts {
    /** The search of {@link String} may compare the whole needle at every place. */
    private static final int SHORT_NEEDLE = 32;

    private Texts() {}

    static int length(String text) {
        return text.codePointCount(0, text.length());
    }

    /** The code points in {@code [from, until)}, as far as the text has them. */
    static String slice(String text, long from, long until) {
        int length = length(text);
        int first = (int) Math.max(0, Math.min(length, from));
        int start = text.offsetByCodePoints(0, first);
        int count = (int) Math.max(first, Math.min(length, until)) - first;
        return text.substring(start, text.offsetByCodePoints(start, count));
    }

    /** As {@link String#indexOf(String, int)}. A long needle is found as Knuth, Morris and Pratt do. */
    static int indexOf(String text, String needle, int from, Meter meter) {
        if (needle.length() <= SHORT_NEEDLE) {
            return text.indexOf(needle, from);
        } else if (needle.length() > text.length() - from) {
            return -1;
        }
        meter.reserve((long) Integer.BYTES * needle.length());
        int[] borders = new int[needle.length()];
        for (int i = 1; i < borders.length; i++) {
            borders[i] = extend(needle, borders, borders[i - 1], needle.charAt(i));
        }
        int matched = 0;
        int at = from;
        while (at < text.length() && matched < borders.length) {
            meter.work(1);
            matched = extend(needle, borders, matched, text.charAt(at++));
        }
        meter.release((long) Integer.BYTES * needle.length());
        return matched == borders.length ? at - matched : -1;
    }

    private static int extend(String needle, int[] borders, int matched, char next) {
        while (matched > 0 && needle.charAt(matched) != next) {
            matched = borders[matched - 1];
        }
        return needle.charAt(matched) == next ? matched + 1 : 0;
    }

    static String trim(String text, IntPredicate unwanted, boolean leading, boolean trailing) {
        int start = 0;
        int end = text.length();
        while (leading && start < end && unwanted.test(text.codePointAt(start))) {
            start = text.offsetByCodePoints(start, 1);
        }
        while (trailing && start < end && unwanted.test(text.codePointBefore(end))) {
            end = text.offsetByCodePoints(end, -1);
        }
        return text.substring(start, end);
    }

    /**
     * Changes the case. That of {@link String} takes quadratic time on letters that change their length or depend on
     * their neighbours, so a long text goes in pieces, which end at a space where there is one.
     */
    static String mapCase(String text, boolean upper, Arguments in) {
        StringBuilder mapped = new StringBuilder();
        for (int start = 0, end; start < text.length(); start = end) {
            end = Math.min(text.length(), start + 256);
            while (end < text.length()
                    && (Character.isLowSurrogate(text.charAt(end)) || (end < start + 512 && text.charAt(end) != ' '))) {
                end++;
            }
            String piece = text.substring(start, end);
            piece = upper ? piece.toUpperCase(Locale.ROOT) : piece.toLowerCase(Locale.ROOT);
            if (end - start == text.length()) {
                return piece;
            }
            in.meter().work(end - start);
            in.append(mapped, piece, 0, piece.length());
        }
        return mapped.toString();
    }
}
