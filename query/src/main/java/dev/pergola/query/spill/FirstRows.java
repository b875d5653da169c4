package dev.pergola.query.spill;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.DistinctRows;
import dev.pergola.query.budget.Meter;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** Keeps the first row with each key. It gives a row at once while the keys fit in memory, and the others at the end. */
public final class FirstRows implements Reduction {
    private final int[] slots;
    private final int[] keySlots;
    private final int depth;
    private final LongSupplier vertexIdLimit;
    private final Meter meter;
    private final IntList undecided = new IntArrayList();
    private final Batch output = new Batch();
    private @Nullable DistinctRows seen;
    private @Nullable Overflow overflow;

    /** The key is in the first of the slots. The rows given at the end have only these slots. */
    public FirstRows(int[] slots, int keyWidth, LongSupplier vertexIdLimit, Meter meter) {
        this(slots, keyWidth, 0, vertexIdLimit, meter);
    }

    private FirstRows(int[] slots, int keyWidth, int depth, LongSupplier vertexIdLimit, Meter meter) {
        this.slots = slots;
        this.keySlots = Arrays.copyOf(slots, keyWidth);
        this.depth = depth;
        this.vertexIdLimit = vertexIdLimit;
        this.meter = meter;
        this.seen = new DistinctRows(keyWidth, vertexIdLimit, meter);
    }

    @Override
    public Batch add(Batch rows) {
        DistinctRows known = Objects.requireNonNull(seen);
        int count = known.pick(rows.columns(keySlots), rows.size(), undecided);
        if (!undecided.isEmpty()) {
            if (overflow == null) {
                overflow = new Overflow(
                        keySlots.length,
                        slots.length,
                        depth,
                        meter,
                        () -> new FirstRows(
                                Run.firstSlots(slots.length + 1), keySlots.length, depth + 1, vertexIdLimit, meter));
            }
            overflow.add(rows.columns(slots), rows.size(), undecided);
            undecided.clear();
        }
        return count == rows.size() ? rows : output.reset(rows, known.picked(), count);
    }

    @Override
    public @Nullable Batch next() {
        releaseKeys();
        Batch rows = overflow == null ? null : overflow.next();
        overflow = rows == null ? null : overflow;
        return rows == null ? null : rows.movedTo(slots);
    }

    /** No more rows may be added. */
    public void releaseKeys() {
        if (seen != null) {
            seen.release();
            seen = null;
        }
    }
}
