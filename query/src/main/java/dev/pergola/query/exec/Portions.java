package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Meter;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Deals out the vertices of a scan, and holds each portion's rows until those of the earlier ones have gone on. Lanes
 * may call {@link #deal}, {@link #isFull} and the methods of their own portions at once; the rest is for between rounds.
 */
final class Portions {
    private record Held(Batch rows, long bytes, Meter meter) {}

    /** Some consecutive vertices of the scan, and what has come of them. */
    final class Portion {
        private final Deque<Held> held = new ArrayDeque<>();
        private boolean finished;
        private @Nullable Throwable failure;

        /** Copies the first rows of some columns. */
        void add(int[] slots, ValueVector[] columns, int count, Meter meter) {
            Batch copy = new Batch().reset(count);
            long bytes = 64 + (long) Long.BYTES * count * slots.length;
            for (int i = 0; i < slots.length; i++) {
                ValueVector column = new ValueVector();
                Vectors.appendRange(columns[i], 0, count, column);
                copy.put(slots[i], column);
                for (int row = 0; column.layout() == Layout.OBJECTS && row < count; row++) {
                    bytes += Values.weigh(column.get(row));
                }
            }
            meter.reserve(bytes);
            heldBytes.addAndGet(bytes);
            held.add(new Held(copy, bytes, meter));
        }

        boolean hasRows() {
            return !held.isEmpty();
        }

        void finish() {
            finished = true;
        }

        /** The failure is thrown once the rows before it have gone on. No more portions are dealt. */
        void fail(Throwable thrown) {
            failure = thrown;
            dealtAll = true;
        }
    }

    private final IdCursor scan;
    private final long maxHeldBytes;
    private final Deque<Portion> open = new ArrayDeque<>();
    private final AtomicLong heldBytes = new AtomicLong();
    private volatile boolean dealtAll;

    Portions(IdCursor scan, long maxHeldBytes) {
        this.scan = scan;
        this.maxHeldBytes = maxHeldBytes;
    }

    /** The next portion, whose vertices it appends: perhaps none. Null after the last, and if the scan fails. */
    synchronized @Nullable Portion deal(ValueVector vertices, int most) {
        if (dealtAll) {
            return null;
        }
        Portion portion = new Portion();
        open.add(portion);
        try {
            if (!scan.appendNext(vertices, most)) {
                dealtAll = true;
            }
            return portion;
        } catch (RuntimeException | Error thrown) {
            portion.fail(thrown);
            return null;
        }
    }

    boolean isFull() {
        return heldBytes.get() > maxHeldBytes;
    }

    /** The next rows in the order of the scan, or null if they are not there yet. */
    synchronized @Nullable Batch nextRows() {
        for (Portion first = open.peek(); first != null; first = open.peek()) {
            Held next = first.held.poll();
            if (next != null) {
                next.meter().release(next.bytes());
                heldBytes.addAndGet(-next.bytes());
                return next.rows();
            } else if (first.failure instanceof Error error) {
                throw error;
            } else if (first.failure instanceof RuntimeException failure) {
                throw failure;
            } else if (!first.finished) {
                break;
            }
            open.remove();
        }
        return null;
    }

    synchronized @Nullable Portion earliest() {
        return open.peek();
    }

    synchronized boolean exhausted() {
        return dealtAll && open.isEmpty();
    }
}
