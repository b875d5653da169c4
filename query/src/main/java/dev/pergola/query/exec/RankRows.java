package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Step;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;

/** Runs {@link Step.Rank}. */
final class RankRows extends Mapping {
    private final int[] keySlots;
    private final int partitionKeys;
    private final int[] resultSlots;
    private final Meter meter;
    private final ValueVector[] results = Vectors.create(3);
    private final Batch output = new Batch();

    /** The keys of the last row of the batch before. */
    private final ValueVector[] last;

    private long number;
    private long rank;
    private long denseRank;

    RankRows(Step.Rank step, Operator input, Execution run) {
        super(input);
        this.keySlots = Slot.indexes(step.keys());
        this.partitionKeys = step.partitionKeys();
        this.resultSlots = Slot.indexes(step.results());
        this.meter = run.meter();
        this.last = Vectors.create(keySlots.length);
    }

    @Override
    Batch map(Batch rows) {
        ValueVector[] keys = rows.columns(keySlots);
        output.reset(rows, null, rows.size());
        for (int i = 0; i < results.length; i++) {
            results[i].clear();
            output.put(resultSlots[i], results[i]);
        }
        for (int row = 0; row < rows.size(); row++) {
            advance(number == 0 ? -1 : sharedKeys(keys, row));
            results[0].appendBits(Layout.INTEGERS, number);
            results[1].appendBits(Layout.INTEGERS, rank);
            results[2].appendBits(Layout.INTEGERS, denseRank);
        }
        for (int i = 0; i < keys.length; i++) {
            last[i].clear();
            last[i].appendRow(keys[i], rows.size() - 1);
        }
        meter.work((1L + keys.length) * rows.size());
        return output;
    }

    /** How many of its first keys a row has in common with the one before. */
    private int sharedKeys(ValueVector[] keys, int row) {
        ValueVector[] before = row == 0 ? last : keys;
        int shared = 0;
        while (shared < keys.length && Vectors.same(keys[shared], row, before[shared], Math.max(0, row - 1))) {
            shared++;
        }
        return shared;
    }

    private void advance(int sharedKeys) {
        if (sharedKeys < partitionKeys) {
            number = 0;
            denseRank = 0;
        }
        number++;
        if (sharedKeys < keySlots.length) {
            rank = number;
            denseRank++;
        }
    }
}
