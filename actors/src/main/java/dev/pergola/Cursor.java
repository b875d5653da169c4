package dev.pergola;

import dev.pergola.read.Read;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * The results of a typed read, which are computed as they are asked for. They can be gone through once: a second loop goes
 * on where the first stopped. A read that stops before it is complete throws. One thread reads it; any may close it.
 */
public final class Cursor<T> implements Iterable<T>, AutoCloseable {
    private final Rows rows;
    private final Read<T> read;
    private boolean onUnreadRow;

    /** Takes over the rows of the read's statement. */
    public Cursor(Rows rows, Read<T> read) {
        this.rows = rows;
        this.read = read;
    }

    public boolean hasNext() {
        onUnreadRow = onUnreadRow || rows.next();
        return onUnreadRow;
    }

    public T next() {
        if (!hasNext()) {
            throw new NoSuchElementException("The cursor is at its end.");
        }
        onUnreadRow = false;
        return read.resultOf(rows::get);
    }

    @Override
    public Iterator<T> iterator() {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return Cursor.this.hasNext();
            }

            @Override
            public T next() {
                return Cursor.this.next();
            }
        };
    }

    /** The results that are left. Closing the stream closes the cursor. */
    public Stream<T> stream() {
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(iterator(), Spliterator.ORDERED), false)
                .onClose(this::close);
    }

    /** The warnings, the counters and the snapshot's sequence. Known once {@link #hasNext} has returned false. */
    public Summary summary() {
        return rows.summary();
    }

    /** Cancels the read if it is still running, and frees its snapshot. */
    @Override
    public void close() {
        rows.close();
    }
}
