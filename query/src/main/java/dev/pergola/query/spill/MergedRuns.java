package dev.pergola.query.spill;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Meter;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.ints.IntHeapPriorityQueue;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rows of sorted runs in one order; among equal rows, those of an earlier run first. Too many runs for one merge
 * are first merged into fewer. Each call does a bounded amount of work.
 */
public final class MergedRuns {
    /** Compares rows of two sets of columns. */
    public interface Order {
        int compare(ValueVector[] firsts, int first, ValueVector[] seconds, int second);
    }

    private static final int MAX_RUNS = 16;

    /** A batch ends once it has used up so many blocks, which bounds its bytes. */
    private static final int BLOCKS_PER_BATCH = 2;

    private final int[] slots;
    private final Order order;
    private final Meter meter;
    private final List<Run> runs;
    private final ValueVector[] output;

    /** The place in each run being merged, and a heap of the runs that have rows left. */
    private final List<Place> places = new ArrayList<>();

    private final IntHeapPriorityQueue heap = new IntHeapPriorityQueue(this::compareRuns);

    /** Where the merge in progress goes, unless it is the last. */
    private @Nullable Run longer;

    /** The position in {@code runs} of those being merged. */
    private int first;

    public MergedRuns(List<Run> runs, int width, Order order, Meter meter) {
        this.runs = new ArrayList<>(runs);
        this.slots = Run.firstSlots(width);
        this.order = order;
        this.meter = meter;
        this.output = Vectors.create(width);
        startMerge();
    }

    /** Some rows, or none yet; null at the end. */
    public @Nullable Batch next() {
        if (longer == null) {
            return heap.isEmpty() ? null : take();
        } else if (heap.isEmpty()) {
            runs.add(first++, longer.finish());
            startMerge();
        } else {
            longer.appendAll(take());
        }
        return Batch.EMPTY;
    }

    private void startMerge() {
        first = first + 1 < runs.size() && runs.size() > MAX_RUNS ? first : 0;
        longer = runs.size() > MAX_RUNS ? new Run(slots.length, meter) : null;
        int count = longer == null ? runs.size() : Math.min(MAX_RUNS, runs.size() - MAX_RUNS + 1);
        List<Run> merged = runs.subList(first, Math.min(runs.size(), first + count));
        places.clear();
        for (Run run : merged) {
            Place place = new Place(run);
            places.add(place);
            if (place.load()) {
                heap.enqueue(places.size() - 1);
            }
        }
        merged.clear();
    }

    private Batch take() {
        for (ValueVector column : output) {
            column.clear();
        }
        int size = 0;
        for (int blocks = 0; size < Batch.FULL_SIZE && blocks < BLOCKS_PER_BATCH && !heap.isEmpty(); size++) {
            Place place = places.get(heap.firstInt());
            for (int i = 0; i < output.length; i++) {
                output[i].appendRow(place.columns[i], place.row);
            }
            blocks += ++place.row == place.size ? 1 : 0;
            if (place.row < place.size || place.load()) {
                heap.changed();
            } else {
                heap.dequeueInt();
            }
        }
        meter.work(4L * size);
        return Batch.of(slots, output, size);
    }

    private int compareRuns(int one, int other) {
        Place left = places.get(one);
        Place right = places.get(other);
        int result = order.compare(left.columns, left.row, right.columns, right.row);
        return result != 0 ? result : Integer.compare(one, other);
    }

    private final class Place {
        private final Run run;
        private ValueVector[] columns = {};
        private int size;
        private int row;

        Place(Run run) {
            this.run = run;
        }

        boolean load() {
            Batch block = run.next();
            if (block == null) {
                return false;
            }
            columns = block.columns(slots);
            size = block.size();
            row = 0;
            return true;
        }
    }
}
