package dev.pergola.query.syntax;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import org.jspecify.annotations.Nullable;

/** A place in a query's text. Positions are equal, so that trees compare by what they say, not by where. */
public final class Position {
    /** For a tree that was built, not parsed. */
    public static final Position NONE = new Position("", -1);

    private static final int EXCERPT_RADIUS = 60;

    private final String text;
    private final int offset;

    private final boolean unique;

    public Position(String text, int offset) {
        this(text, offset, false);
    }

    private Position(String text, int offset, boolean unique) {
        this.unique = unique;
        this.text = text;
        this.offset = offset;
    }

    /** The same place, but equal to no other. */
    Position unique() {
        return new Position(text, offset, true);
    }

    /** In chars from the start of the text. */
    public int offset() {
        return offset;
    }

    /** From 1. */
    public int line() {
        return 1 + (int) text.chars().limit(offset).filter(c -> c == '\n').count();
    }

    /** From 1, in code points. */
    public int column() {
        return 1 + text.codePointCount(lineStart(), offset);
    }

    /** An error whose message is {@code line 1, column 8: problem}, and then the line with a caret under this place. */
    public CodedException error(ErrorCode code, String problem) {
        return new CodedException(code, offset < 0 ? problem : this + ": " + problem + "\n" + excerpt());
    }

    private int lineStart() {
        return text.lastIndexOf('\n', offset - 1) + 1;
    }

    private String excerpt() {
        int lineEnd = text.indexOf('\n', offset);
        int[] before = printable(text.substring(lineStart(), offset));
        int[] after = printable(text.substring(offset, lineEnd < 0 ? text.length() : lineEnd));
        int skipped = Math.max(0, before.length - EXCERPT_RADIUS);
        int kept = Math.min(after.length, EXCERPT_RADIUS);
        String head = (skipped > 0 ? "..." : "") + new String(before, skipped, before.length - skipped);
        String tail = new String(after, 0, kept) + (kept < after.length ? "..." : "");
        return "  " + (head + tail).stripTrailing() + "\n  " + " ".repeat(head.codePointCount(0, head.length())) + "^";
    }

    private static int[] printable(String part) {
        return part.codePoints().map(c -> Character.isISOControl(c) ? ' ' : c).toArray();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Position place && unique == place.unique && (!unique || offset == place.offset);
    }

    @Override
    public int hashCode() {
        return unique ? offset : 0;
    }

    @Override
    public String toString() {
        return offset < 0 ? "typed call" : "line " + line() + ", column " + column();
    }

    /** An error's message without its place and its excerpt. */
    public static String withoutPlace(CodedException error) {
        return String.valueOf(error.getMessage()).replaceFirst("(?s)^line \\d+, column \\d+: (.*)\n.*\n *\\^$", "$1");
    }

    /** The first sentence of that. */
    public static String reasonOf(CodedException error) {
        return withoutPlace(error).split("(?<=\\.)\\s", 2)[0];
    }
}
