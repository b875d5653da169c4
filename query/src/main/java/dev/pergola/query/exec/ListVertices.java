package dev.pergola.query.exec;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.query.expr.Slot;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.value.ValueVector;
import org.jspecify.annotations.Nullable;

/** Gives each row the vertices of a cursor. */
abstract class ListVertices extends Multiplying {
    private static final int CALLS_PER_BATCH = 128;
    private static final int WORK_PER_CALL = 16;

    private final Slot slot;
    private final Meter meter;
    private final ValueVector vertices = new ValueVector();
    private @Nullable IdCursor cursor;
    private int row;

    ListVertices(Slot slot, Operator input, Meter meter) {
        super(input);
        this.slot = slot;
        this.meter = meter;
    }

    /** The cursor for a row of the current batch, or null if it has no vertices. Rows come in order from 0. */
    abstract @Nullable IdCursor open(int position);

    @Override
    void begin(Batch batch) {
        row = 0;
    }

    @Override
    final Batch produce() {
        vertices.clear();
        for (int calls = 0; calls < CALLS_PER_BATCH && room() > 0 && row < rows().size(); calls++) {
            IdCursor current = cursor == null ? open(row) : cursor;
            int before = vertices.size();
            cursor = current != null && current.appendNext(vertices, room()) ? current : null;
            repeat(row, vertices.size() - before);
            meter.findCandidates((long) vertices.size() - before);
            meter.work(WORK_PER_CALL + (long) vertices.size() - before);
            if (cursor == null) {
                row++;
            }
        }
        if (row == rows().size()) {
            finish();
        }
        Batch output = output();
        output.put(slot.index(), vertices);
        return output;
    }
}
