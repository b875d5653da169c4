package dev.pergola.cli.terminal;

import java.util.HexFormat;

/** Spells out, as JSON would, the characters that move a terminal's cursor, give it commands or reorder its text. */
public final class ControlCharacters {
    private ControlCharacters() {}

    /** Whether a terminal acts on it in some other way than by starting a line or advancing to a tab stop. */
    static boolean drivesTerminal(char c) {
        if (c < ' ') {
            return c != '\n' && c != '\t';
        }
        return c >= 0x7F && (c <= 0x9F || (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069));
    }

    static String escapeInLines(String text) {
        return escape(text, false);
    }

    /** Also spells out line breaks and tabs. */
    public static String escapeInCell(String text) {
        return escape(text, true);
    }

    private static String escape(String text, boolean oneLine) {
        StringBuilder escaped = new StringBuilder(0);
        int copied = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (drivesTerminal(c) || (oneLine && c < ' ')) {
                escaped.append(text, copied, i).append(spell(c));
                copied = i + 1;
            }
        }
        return copied == 0 ? text : escaped.append(text, copied, text.length()).toString();
    }

    private static String spell(char c) {
        return switch (c) {
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            case '\t' -> "\\t";
            default -> "\\u" + HexFormat.of().toHexDigits(c);
        };
    }
}
