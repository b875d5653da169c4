package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.expr.Execution;
import dev.pergola.query.expr.Slot;
import dev.pergola.query.plan.Lateral;
import dev.pergola.query.plan.OptionalMatch;
import dev.pergola.storage.value.ValueVector;
import org.jspecify.annotations.Nullable;

/** Runs {@link OptionalMatch} or, if it does not pad the rows that have no match, {@link Lateral}. The rows keep their order. */
final class MatchOptionally extends Multiplying {
    private final BranchRun pattern;
    private final boolean pads;
    private final int[] slots;
    private final ValueVector[] columns;

    /** The matches at hand; null when the batch has no more. */
    private @Nullable Batch matches;

    private long[] origins = {};
    private int position;

    /** The rows before this one have been given out, with a match or without. */
    private int unanswered;

    MatchOptionally(OptionalMatch step, boolean pads, Operator input, Execution run) {
        super(input);
        this.pads = pads;
        this.pattern = new BranchRun(step.pattern(), step.origin(), run);
        this.slots = Slot.indexes(step.pattern().results());
        this.columns = Vectors.create(slots.length);
    }

    @Override
    void begin(Batch batch) {
        pattern.begin(batch, 0);
        matches = Batch.EMPTY;
        position = 0;
        unanswered = 0;
    }

    @Override
    Batch produce() {
        for (ValueVector column : columns) {
            column.clear();
        }
        if (matches != null && position == matches.size()) {
            matches = pattern.next();
            position = 0;
            if (matches != null && matches.size() > 0) {
                origins = pattern.origins(matches);
            }
        }
        if (matches == null) {
            padUntil(rows().size());
            if (unanswered == rows().size()) {
                finish();
            }
        } else if (matches.size() > 0) {
            copy(matches.columns(slots), matches.size());
        }
        Batch output = output();
        for (int i = 0; i < slots.length; i++) {
            output.put(slots[i], columns[i]);
        }
        return output;
    }

    private void copy(ValueVector[] found, int count) {
        while (position < count && room() > 0) {
            padUntil((int) origins[position]);
            int from = position;
            while (position < count && room() > 0 && origins[position] <= unanswered) {
                int origin = (int) origins[position++];
                repeat(origin, 1);
                unanswered = origin + 1;
            }
            for (int i = 0; i < columns.length; i++) {
                Vectors.appendRange(found[i], from, position - from, columns[i]);
            }
        }
    }

    private void padUntil(int row) {
        unanswered = pads ? unanswered : Math.max(unanswered, row);
        while (unanswered < row && room() > 0) {
            repeat(unanswered++, 1);
            for (ValueVector column : columns) {
                column.appendNull();
            }
        }
    }
}
