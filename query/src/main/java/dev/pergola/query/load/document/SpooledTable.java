package dev.pergola.query.load.document;

import dev.pergola.query.load.table.Header;
import dev.pergola.query.load.table.Row;
import dev.pergola.query.load.table.Table;
import dev.pergola.query.load.table.Table.Layout;
import dev.pergola.query.load.table.TemporaryFiles;
import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ValueCodec;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.Predicate;

/** The rows that a {@link RowSpool} wrote. Many may share a line of the document, so a row is known by its offset here. */
record SpooledTable(Layout layout, Header header, Path file, long bytes, int numberedColumn, TemporaryFiles temporary)
        implements Table {
    private static final int LOCATION_BYTES = 20;

    @Override
    public void read(Predicate<Row> visitor, LongConsumer moreBytesRead) {
        Row row = new Row();
        long number = 0;
        try (DataInputStream in = new DataInputStream(Files.newInputStream(file))) {
            for (long offset = Integer.BYTES; offset < bytes; ) {
                byte[] block = new byte[in.readInt()];
                in.readFully(block);
                for (ByteReader rows = new ByteReader(block); !rows.atEnd(); number++) {
                    row.begin(offset + rows.position());
                    fill(row, rows);
                    if (numberedColumn >= 0) {
                        row.putValue(numberedColumn, number);
                    }
                    if (!visitor.test(row)) {
                        return;
                    }
                }
                offset += Integer.BYTES + block.length;
                moreBytesRead.accept((long) Integer.BYTES + block.length);
            }
        } catch (IOException e) {
            throw temporary.failure(e);
        }
    }

    @Override
    public String locate(long offset) {
        byte[] start = new byte[(int) Math.min(LOCATION_BYTES, bytes - offset)];
        try (RandomAccessFile in = new RandomAccessFile(file.toFile(), "r")) {
            in.seek(offset);
            in.readFully(start);
        } catch (IOException e) {
            throw temporary.failure(e);
        }
        ByteReader location = new ByteReader(start);
        long line = location.getNumber();
        long column = location.getNumber();
        return line + (column == 0 ? "" : ", column " + column);
    }

    private static void fill(Row row, ByteReader in) {
        in.getNumber();
        in.getNumber();
        for (int tag = in.getInt(); tag != RowSpool.END; tag = in.getInt()) {
            if (tag == RowSpool.FAULT) {
                row.setFault(in.getText());
                continue;
            }
            int position = tag >>> RowSpool.CELL_BITS;
            int form = tag & ((1 << RowSpool.CELL_BITS) - 1);
            Object value = Objects.requireNonNull(ValueCodec.read(in));
            if (form == RowSpool.VALUE) {
                row.putValue(position, value);
            } else {
                row.putText(position, (String) value, form == RowSpool.QUOTED_TEXT);
            }
        }
    }
}
