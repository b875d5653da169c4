package dev.pergola.query.load.document;

import dev.pergola.query.load.table.Column;
import dev.pergola.query.load.table.Column.Role;
import dev.pergola.query.load.table.Contents;
import dev.pergola.query.load.table.Header;
import dev.pergola.query.load.table.Table;
import dev.pergola.query.load.table.Table.Layout;
import dev.pergola.query.load.table.TemporaryFiles;
import dev.pergola.query.load.table.UnreadableTable;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.ValueCodec;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.value.Literals;
import dev.pergola.storage.value.ValueKind;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows to a temporary file while their columns are still being discovered. The file is blocks, each its length and
 * then whole rows. A row is its line and column in the document, and then tags with their values until {@link #END}.
 */
final class RowSpool implements AutoCloseable {
    static final int END = 0;
    static final int FAULT = 1;
    /** A cell's tag is its position, and below that one of the next three. */
    static final int CELL_BITS = 3;

    static final int VALUE = 2;
    static final int TEXT = 3;
    static final int QUOTED_TEXT = 4;

    private static final int BLOCK_BYTES = 1 << 16;
    private static final int MAX_COLUMNS = 1 << 17;

    final List<Column> columns = new ArrayList<>();

    private final TemporaryFiles temporary;
    private final Path file;
    private final DataOutputStream out;
    private final ByteWriter block = new ByteWriter(2 * BLOCK_BYTES);
    private final ByteWriter row = new ByteWriter(256);
    /** For each column, the number of the last row that has a cell in it. */
    private long[] lastRows = new long[16];

    private long rows;
    private long line;
    private long offsetInLine;
    private @Nullable String fault;

    RowSpool(TemporaryFiles temporary) {
        this.temporary = temporary;
        file = temporary.create();
        try {
            out = new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
        } catch (IOException e) {
            throw temporary.failure(e);
        }
    }

    /** Returns the new column's position. */
    int addColumn(String name, Role role, @Nullable ValueKind type) {
        int position = columns.size();
        if (position == MAX_COLUMNS) {
            throw new UnreadableTable(line, "the file is past the limit of " + MAX_COLUMNS + " property names.");
        }
        columns.add(new Column(position, name, role, type, false, null));
        lastRows = position < lastRows.length ? lastRows : Arrays.copyOf(lastRows, 2 * position);
        return position;
    }

    void setRole(int position, Role role) {
        Column column = columns.get(position);
        columns.set(position, column.as(role, column.name()));
    }

    long rows() {
        return rows;
    }

    /** The offset is kept only where the line alone would not tell the row. */
    void begin(long startingLine, long column) {
        offsetInLine = startingLine == line ? column : 0;
        line = startingLine;
        fault = null;
        rows++;
        row.reset();
    }

    boolean has(int position) {
        return lastRows[position] == rows;
    }

    void put(int position, int form, Object value) {
        if (has(position)) {
            String name = columns.get(position).name();
            fault((name.isEmpty() ? "the ID or the label" : Literals.show(name)) + " is given twice. Keep one.");
            return;
        }
        lastRows[position] = rows;
        try {
            ValueCodec.write(row.putNumber(position << CELL_BITS | form), value);
        } catch (CodedException unstorable) {
            row.reset();
            fault(String.valueOf(unstorable.getMessage()));
        }
    }

    void fault(String problem) {
        fault = fault == null ? problem : fault;
    }

    void end() {
        block.putNumber(line).putNumber(offsetInLine).putBytes(row.array(), 0, row.length());
        if (fault != null) {
            block.putNumber(FAULT).putSized(fault.getBytes(StandardCharsets.UTF_8));
        }
        if (block.putNumber(END).length() >= BLOCK_BYTES) {
            flush();
        }
    }

    /** The numbered column, unless it is -1, gets each row's number from 0. */
    Table finish(Layout layout, Contents contents, boolean exact, int numberedColumn) {
        flush();
        List<String> cells = columns.stream().map(Column::spelling).toList();
        try {
            out.flush();
            Header header = new Header(contents, columns, cells, 0, 0, exact);
            return new SpooledTable(layout, header, file, Files.size(file), numberedColumn, temporary);
        } catch (IOException e) {
            throw temporary.failure(e);
        }
    }

    @Override
    public void close() {
        try {
            out.close();
        } catch (IOException e) {
            throw temporary.failure(e);
        }
    }

    private void flush() {
        try {
            out.writeInt(block.length());
            out.write(block.array(), 0, block.length());
            block.reset();
        } catch (IOException e) {
            throw temporary.failure(e);
        }
    }
}
