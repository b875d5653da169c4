package dev.pergola.query.load.table;

import dev.pergola.query.format.CellText;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The cells of one row. A cell is empty, or text that is yet to be typed, which is a range of one array, or a value that
 * the format has typed already. Its cost depends on the cells that were put, not on the number of columns.
 */
public final class Row {
    private char[] chars = new char[256];
    private int[] starts = new int[16];
    private int[] ends = new int[16];
    private boolean[] quoted = new boolean[16];
    private @Nullable Object[] values = new Object[16];
    private int[] positions = new int[16];
    /** Cells that are added in turn overwrite the last row's, which then need no clearing. */
    private boolean mayHaveGaps;

    private int count;
    private int size;
    private int used;
    private long line;
    private @Nullable String fault;
    private @Nullable String doubt;

    /** The block that shows this row, and may have the values of its cells. */
    private final @Nullable RowBlock block;

    public Row() {
        this(null);
    }

    Row(@Nullable RowBlock block) {
        this.block = block;
    }

    public void begin(long startingLine) {
        for (int i = 0; mayHaveGaps && i < count; i++) {
            int cell = positions[i];
            ends[cell] = starts[cell] = 0;
            quoted[cell] = false;
            values[cell] = null;
        }
        line = startingLine;
        count = 0;
        size = 0;
        used = 0;
        fault = null;
        doubt = null;
    }

    /** Puts a cell that has not been put yet. Spaces around it belong to it only if it is quoted. */
    public void putText(int cell, String text, boolean isQuoted) {
        mayHaveGaps = true;
        put(cell, text.toCharArray(), 0, text.length(), !isQuoted);
        quoted[cell] = isQuoted;
    }

    /** The same for a typed value. */
    public void putValue(int cell, Object value) {
        mayHaveGaps = true;
        claim(cell);
        if ("".equals(value)) {
            quoted[cell] = true;
        } else {
            values[cell] = value;
        }
    }

    /** Marks the row as one that cannot be imported. */
    public void setFault(String problem) {
        fault = problem;
    }

    /** Marks the row as one that is imported with a warning. */
    void setDoubt(String warning) {
        doubt = warning;
    }

    public @Nullable String doubt() {
        return doubt;
    }

    /** Puts the next cell. A row is filled either so or by position, never both ways. */
    void add(char[] source, int offset, int length, boolean isQuoted, boolean trim) {
        int cell = size;
        put(cell, source, offset, length, trim);
        quoted[cell] = isQuoted;
    }

    /** Grows from row to row. In text it is the line that the row starts on, counted from 1; see {@link Table#locate}. */
    public long line() {
        return line;
    }

    public @Nullable String fault() {
        return fault;
    }

    /** One more than the last position. */
    public int size() {
        return size;
    }

    /** How many cells were put. */
    public int count() {
        return count;
    }

    /** The position of one of the cells that were put. */
    public int position(int index) {
        return positions[index];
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
        return cell >= size || (starts[cell] == ends[cell] && values[cell] == null);
    }

    public boolean isQuoted(int cell) {
        return cell < size && quoted[cell];
    }

    /** Null unless the format has typed the cell, which then has no characters. */
    public @Nullable Object value(int cell) {
        return cell < size ? values[cell] : null;
    }

    /** What the reader makes of a cell's characters, which another thread may have found out already. */
    public @Nullable Object read(int cell, CellReader reader) {
        return block == null || isEmpty(cell)
                ? reader.read(chars, from(cell), until(cell))
                : block.read(this, cell, reader);
    }

    public char[] chars() {
        return chars;
    }

    public int from(int cell) {
        return cell < size ? starts[cell] : 0;
    }

    public int until(int cell) {
        return cell < size ? ends[cell] : 0;
    }

    /** Any cell as text. */
    public String text(int cell) {
        Object value = value(cell);
        return value == null ? new String(chars, from(cell), until(cell) - from(cell)) : CellText.of(value);
    }

    /** The cells as text, without the empty ones at the end. */
    public List<String> texts() {
        return IntStream.range(0, filledSize()).mapToObj(this::text).toList();
    }

    private void put(int cell, char[] source, int offset, int length, boolean trim) {
        int from = offset;
        int until = offset + length;
        while (trim && from < until && isSpace(source[from])) {
            from++;
        }
        while (trim && from < until && isSpace(source[until - 1])) {
            until--;
        }
        claim(cell);
        int end = used + until - from;
        if (end > chars.length) {
            chars = Arrays.copyOf(chars, end + end / 4);
        }
        System.arraycopy(source, from, chars, used, until - from);
        starts[cell] = used;
        ends[cell] = end;
        used = end;
    }

    private void claim(int cell) {
        if (cell >= starts.length) {
            int capacity = 2 * cell;
            starts = Arrays.copyOf(starts, capacity);
            ends = Arrays.copyOf(ends, capacity);
            quoted = Arrays.copyOf(quoted, capacity);
            values = Arrays.copyOf(values, capacity);
            positions = Arrays.copyOf(positions, capacity);
        }
        positions[count++] = cell;
        size = Math.max(size, cell + 1);
    }

    static boolean isSpace(char character) {
        return character <= ' '
                ? character == ' ' || character == '\t'
                : character >= 0xA0 && Character.isSpaceChar(character);
    }
}
