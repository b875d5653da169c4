package dev.pergola.query.expr;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.budget.Meter;
import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.Values;
import it.unimi.dsi.fastutil.ints.IntArrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads one property of vertices for one run. Vertices that come in no order each cost a search for their page, and
 * perhaps the decoding of a text. So once many have come, it copies the property of all vertices into one vector: a few
 * more for each that it is asked for, which bounds the work that may be lost.
 */
final class PropertyCopy {
    /** Copying starts after one scattered read for every so many vertex IDs. */
    private static final int IDS_PER_READ = 4;

    private static final int COPIES_PER_READ = 4;

    /** It is given up if the query comes to hold more than this part of its memory, or all queries half of theirs. */
    private static final int BUDGET_SHARE = 4;

    /** A place in a vector that doubles as it grows. */
    private static final int BYTES_PER_VALUE = 16;

    private static final int SHARED_TEXTS = 4096;

    private final int property;
    private final GraphReader graph;
    private final Meter meter;
    private final long vertexCount;
    private long scatteredReads;

    /** Row i is the value of vertex i + 1. Null once it has been given up. */
    private @Nullable ValueVector copy = new ValueVector();

    /** Recent texts by their hash, so that equal ones are mostly held once and compare at a glance. */
    private @Nullable String[] texts = {};

    private long reserved;
    private int[] rows = IntArrays.EMPTY_ARRAY;

    PropertyCopy(int property, Execution run) {
        this.property = property;
        this.graph = run.graph();
        this.meter = run.meter();
        this.vertexCount = graph.vertexIdLimit() - 1;
    }

    /** The vertices are those of rows, and so have IDs within the limit. */
    void append(long[] vertices, int count, ValueVector into) {
        ValueVector values = copy;
        if (values != null && !fits(0)) {
            giveUp();
        } else if (values != null && values.size() == vertexCount) {
            rows = IntArrays.grow(rows, count, 0);
            for (int i = 0; i < count; i++) {
                rows[i] = (int) vertices[i] - 1;
            }
            into.appendRows(values, rows, count);
            return;
        } else if (values != null && areScattered(vertices, count)) {
            scatteredReads += count;
            if (scatteredReads > Math.max(Batch.FULL_SIZE, vertexCount / IDS_PER_READ)) {
                extend(values, (int) Math.min(vertexCount - values.size(), (long) COPIES_PER_READ * count));
            }
        }
        graph.appendVertexProperty(property, vertices, count, into);
    }

    private void extend(ValueVector values, int count) {
        if (vertexCount > Integer.MAX_VALUE / 2 || !fits(BYTES_PER_VALUE * (vertexCount - values.size()))) {
            giveUp();
            return;
        }
        long bytes = (long) BYTES_PER_VALUE * count;
        try {
            for (int i = 0; i < count && fits(bytes); i++) {
                meter.work(2);
                bytes += add(graph.vertexProperty(values.size() + 1L, property), values);
            }
        } catch (CodedException failure) {
            if (!Execution.liesInValues(failure)) {
                throw failure;
            }
            // A mapped graph computes properties, and the query may never ask for the one that failed.
            giveUp();
            return;
        }
        if (fits(bytes)) {
            meter.reserve(bytes);
            reserved += bytes;
        } else {
            giveUp();
        }
    }

    /** Returns the bytes that the value adds. */
    private long add(@Nullable Object value, ValueVector values) {
        if (value instanceof String text) {
            texts = texts.length == 0 ? new String[SHARED_TEXTS] : texts;
            int place = text.hashCode() & (SHARED_TEXTS - 1);
            if (text.equals(texts[place])) {
                values.append(texts[place]);
                return 0;
            }
            texts[place] = text;
        }
        values.append(value);
        return values.layout() == Layout.OBJECTS && value != null ? Values.weigh(value) : 0;
    }

    private boolean fits(long more) {
        return meter.memory() + more <= meter.memoryLimit() / BUDGET_SHARE
                && meter.pool().used() + more <= meter.pool().capacity() / 2;
    }

    private void giveUp() {
        meter.release(reserved);
        copy = null;
        texts = new String[0];
    }

    /** Those of a scan ascend, and each page serves many in turn. */
    private static boolean areScattered(long[] vertices, int count) {
        for (int i = 1; i < count; i++) {
            if (vertices[i] < vertices[i - 1]) {
                return true;
            }
        }
        return false;
    }
}
