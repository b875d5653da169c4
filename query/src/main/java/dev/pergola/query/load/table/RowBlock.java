package dev.pergola.query.load.table;

import it.unimi.dsi.fastutil.chars.CharArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Rows in flat arrays, which pass between cores far more cheaply than objects do, and the values of their cells. */
final class RowBlock {
    private final CharArrayList chars = new CharArrayList();

    /** For each row its number of cells, and for each of those twice its length, plus 1 if it is quoted. */
    private final IntArrayList sizes = new IntArrayList();

    private final LongArrayList lines = new LongArrayList();

    /** Those of a column run from its entry in {@link #firstReader} to the next column's. */
    private final CellReader[] readers;

    private final int[] firstReader;

    /** For each cell of each row, what each of its column's readers made of it. */
    private final List<@Nullable Object> values = new ArrayList<>();

    private int firstValueOfRow;

    /** What kept the parser from reading on after these rows. */
    @Nullable
    UnreadableTable fault;

    RowBlock(int columns, IntFunction<List<? extends CellReader>> readersOfColumn) {
        List<CellReader> all = new ArrayList<>();
        firstReader = new int[columns + 1];
        for (int column = 0; column < columns; column++) {
            all.addAll(readersOfColumn.apply(column));
            firstReader[column + 1] = all.size();
        }
        readers = all.toArray(CellReader[]::new);
    }

    void add(Row row) {
        lines.add(row.line());
        sizes.add(row.size());
        for (int cell = 0; cell < row.size(); cell++) {
            int from = row.from(cell);
            int until = row.until(cell);
            sizes.add(2 * (until - from) + (row.isQuoted(cell) ? 1 : 0));
            for (int i = readersBefore(cell), end = readersBefore(cell + 1); i < end; i++) {
                values.add(from == until ? null : readers[i].read(row.chars(), from, until));
            }
        }
        if (row.size() > 0) {
            chars.addElements(chars.size(), row.chars(), 0, row.until(row.size() - 1));
        }
    }

    /** Shows the rows until the visitor returns false, and then returns that. Throws the fault after the last. */
    boolean replay(Predicate<Row> visitor) {
        Row row = new Row(this);
        for (int number = 0, size = 0, offset = 0; number < lines.size(); number++) {
            row.begin(lines.getLong(number));
            for (int cells = sizes.getInt(size++); cells > 0; cells--) {
                int cell = sizes.getInt(size++);
                row.add(chars.elements(), offset, cell >> 1, (cell & 1) == 1, false);
                offset += cell >> 1;
            }
            if (!visitor.test(row)) {
                return false;
            }
            firstValueOfRow += readersBefore(row.size());
        }
        if (fault != null) {
            throw fault;
        }
        return true;
    }

    /** For the row that is being shown. A reader that was not foreseen reads the cell now. */
    @Nullable
    @SuppressWarnings("ReferenceEquality")
    Object read(Row row, int cell, CellReader reader) {
        for (int i = readersBefore(cell), end = readersBefore(cell + 1); i < end; i++) {
            if (readers[i] == reader) {
                return values.get(firstValueOfRow + i);
            }
        }
        return reader.read(row.chars(), row.from(cell), row.until(cell));
    }

    private int readersBefore(int cell) {
        return firstReader[Math.min(cell, firstReader.length - 1)];
    }
}
