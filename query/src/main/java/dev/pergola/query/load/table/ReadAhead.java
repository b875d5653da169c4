package dev.pergola.query.load.table;

import dev.pergola.storage.bulk.Workers;
import it.unimi.dsi.fastutil.chars.CharArrayList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.LongConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Has a thread of its own unpack, decode and split a delimited file, while the caller's works on the rows before. */
public final class ReadAhead {
    private static final int BLOCK_CHARS = 1 << 16;
    private static final int BLOCKS = 2;

    /** Rows in flat arrays, which pass between cores far more cheaply than objects do. */
    private static final class Block {
        final CharArrayList chars = new CharArrayList();

        /** For each row its number of cells, and for each of those twice its length, plus 1 if it is quoted. */
        final IntArrayList sizes = new IntArrayList();

        final LongArrayList lines = new LongArrayList();
        long bytesRead;
        boolean last;

        @Nullable
        Throwable failure;

        void add(Row row) {
            lines.add(row.line());
            sizes.add(row.size());
            for (int cell = 0; cell < row.size(); cell++) {
                sizes.add(2 * (row.until(cell) - row.from(cell)) + (row.isQuoted(cell) ? 1 : 0));
            }
            chars.addElements(chars.size(), row.chars(), 0, row.until(row.size() - 1));
        }

        /** Shows the rows until the visitor returns false, and then returns that. */
        boolean replay(Row row, Predicate<Row> visitor) {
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
            }
            return true;
        }
    }

    private final BlockingQueue<Block> full = new ArrayBlockingQueue<>(BLOCKS);
    private Block filling = new Block();

    private ReadAhead() {}

    /** As {@link Table#read}. The visitor and the listener are called on the caller's thread. */
    public static void read(Table delimited, Predicate<Row> visitor, LongConsumer moreBytesRead) {
        ReadAhead ahead = new ReadAhead();
        Thread parser = new Thread(() -> ahead.parse(delimited), "pergola-import-parse");
        parser.setDaemon(true);
        parser.start();
        try {
            ahead.replay(visitor, moreBytesRead);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw Workers.cancelled();
        } finally {
            parser.interrupt();
        }
    }

    private void replay(Predicate<Row> visitor, LongConsumer moreBytesRead) throws InterruptedException {
        Row row = new Row();
        Block block;
        do {
            block = full.take();
            moreBytesRead.accept(block.bytesRead);
            if (!block.replay(row, visitor)) {
                return;
            }
        } while (!block.last);
        if (block.failure instanceof Error error) {
            throw error;
        } else if (block.failure != null) {
            throw (RuntimeException) block.failure;
        }
    }

    private void parse(Table table) {
        try {
            table.read(this::add, bytes -> filling.bytesRead += bytes);
        } catch (RuntimeException | Error e) {
            filling.failure = e;
        }
        filling.last = true;
        handOver();
    }

    private boolean add(Row row) {
        filling.add(row);
        return filling.chars.size() + filling.sizes.size() < BLOCK_CHARS || handOver();
    }

    /** False once the caller has left. */
    private boolean handOver() {
        try {
            full.put(filling);
            filling = new Block();
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
