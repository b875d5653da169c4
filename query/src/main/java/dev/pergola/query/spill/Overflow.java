package dev.pergola.query.spill;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Meter;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import it.unimi.dsi.fastutil.HashCommon;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a {@link Reduction} has no room for. They are numbered and split into parts by their key. Each part is
 * then reduced on its own, which may overflow in turn, and the results are merged by those numbers. So they come in the
 * same order as if all had fitted.
 */
public final class Overflow {
    private static final int PART_BITS = 4;

    /** Only keys whose hashes collide get this deep, and splitting again would not part them. */
    private static final int MAX_DEPTH = 12;

    private final int keyWidth;
    private final int depth;
    private final Meter meter;
    private final Supplier<Reduction> reductions;
    private final Run[] parts = new Run[1 << PART_BITS];
    private final List<Run> results = new ArrayList<>();
    private final ValueVector[] numbered;
    private long count;
    private int part = -1;
    private @Nullable Reduction reduction;
    private boolean partRead;
    private @Nullable MergedRuns merged;

    /**
     * The key is in the first columns.
     *
     * @param depth how many overflows these rows have been through
     * @param reductions makes a reduction for rows with one more column, and a depth greater by one
     */
    public Overflow(int keyWidth, int width, int depth, Meter meter, Supplier<Reduction> reductions) {
        if (depth > MAX_DEPTH) {
            throw meter.outOfMemory();
        }
        this.keyWidth = keyWidth;
        this.depth = depth;
        this.meter = meter;
        this.reductions = reductions;
        this.numbered = Vectors.create(width + 1);
        Arrays.setAll(parts, i -> new Run(width + 1, meter));
    }

    /** Sets aside the listed rows of a batch of the given size. */
    public void add(ValueVector[] columns, int size, IntList rows) {
        System.arraycopy(columns, 0, numbered, 0, columns.length);
        ValueVector numbers = numbered[columns.length];
        numbers.clear();
        long[] bits = numbers.extend(Layout.INTEGERS, size);
        for (int i = 0; i < rows.size(); i++) {
            int row = rows.getInt(i);
            bits[row] = count++;
            long hash = depth + 1L;
            for (int column = 0; column < keyWidth; column++) {
                hash = HashCommon.murmurHash3(hash + Vectors.hash(columns[column], row));
            }
            parts[(int) (hash >>> (Long.SIZE - PART_BITS))].append(numbered, row);
        }
    }

    /** After the last row: some results, or none yet; null at the end. */
    public @Nullable Batch next() {
        if (merged != null) {
            return merged.next();
        } else if (reduction == null) {
            startPart();
            return Batch.EMPTY;
        }
        Run result = results.get(results.size() - 1);
        Batch rows = partRead ? null : parts[part].next();
        partRead = rows == null;
        Batch reduced = rows == null ? reduction.next() : reduction.add(rows);
        if (reduced == null) {
            result.finish();
            reduction = null;
        } else {
            result.appendAll(reduced);
        }
        return Batch.EMPTY;
    }

    private void startPart() {
        if (part < 0) {
            Arrays.stream(parts).forEach(Run::finish);
        }
        int last = numbered.length - 1;
        if (++part == parts.length) {
            merged = new MergedRuns(
                    results,
                    numbered.length,
                    (firsts, first, seconds, second) -> Long.compare(
                            firsts[last].bits()[first], seconds[last].bits()[second]),
                    meter);
        } else if (!parts[part].isEmpty()) {
            reduction = reductions.get();
            partRead = false;
            results.add(new Run(numbered.length, meter));
        }
    }
}
