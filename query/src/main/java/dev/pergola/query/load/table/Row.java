package dev.pergola.query.load.table;

import java.util.Arrays;

/** The cells of one row, as ranges of one array. Cells past the last are empty. */
public final class Row {
    private char[] chars = new char[256];
    private int[] bounds = new int[17];
    private boolean[] quoted = new boolean[16];
    private int size;
    private long line;

    void begin(long startingLine) {
        line = startingLine;
        size = 0;
    }

    /** Spaces around a cell belong to it only if it is quoted. */
    void add(char[] source, int offset, int length, boolean isQuoted) {
        int from = offset;
        int until = offset + length;
        while (!isQuoted && from < until && isSpace(source[from])) {
            from++;
        }
        while (!isQuoted && from < until && isSpace(source[until - 1])) {
            until--;
        }
        if (size == quoted.length) {
            quoted = Arrays.copyOf(quoted, 2 * size);
            bounds = Arrays.copyOf(bounds, 2 * size + 1);
        }
        int end = bounds[size] + until - from;
        if (end > chars.length) {
            chars = Arrays.copyOf(chars, end + end / 4);
        }
        System.arraycopy(source, from, chars, bounds[size], until - from);
        quoted[size] = isQuoted;
        bounds[++size] = end;
    }

    /** The line that the row starts on, counted from 1. */
    public long line() {
        return line;
    }

    public int size() {
        return size;
    }

    /** The size without the empty cells at the end. */
    public int filledSize() {
        int filled = size;
        while (filled > 0 && isEmpty(filled - 1)) {
            filled--;
        }
        return filled;
    }

    public boolean isEmpty(int cell) {
        return cell >= size || bounds[cell] == bounds[cell + 1];
    }

    public boolean isQuoted(int cell) {
        return cell < size && quoted[cell];
    }

    public char[] chars() {
        return chars;
    }

    public int from(int cell) {
        return bounds[Math.min(cell, size)];
    }

    public int until(int cell) {
        return bounds[Math.min(cell + 1, size)];
    }

    public String text(int cell) {
        return new String(chars, from(cell), until(cell) - from(cell));
    }

    private static boolean isSpace(char character) {
        return character <= ' '
                ? character == ' ' || character == '\t'
                : character >= 0xA0 && Character.isSpaceChar(character);
    }
}
