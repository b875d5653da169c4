package dev.pergola.query.mapping;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import dev.pergola.storage.access.AccessPaths;
import dev.pergola.storage.access.IdCursor;
import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.span.LoadWatch;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import it.unimi.dsi.fastutil.longs.LongIterator;
import it.unimi.dsi.fastutil.longs.LongList;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for the end-point indexes that are missing, for one statement. It scans a table once, when it is first needed,
 * and groups its rows by an end's key. All its scans share one budget. Thread-safe.
 */
final class ScanFallback {
    private static final int BYTES_PER_ROW = 160;

    /** So many are not timed. They are all that a small table takes, and in a new process they load classes. */
    private static final int FREE_BATCHES = 4;

    private final TableRows tables;
    private @Nullable Map<Integer, ValueVector> rowsByTable;
    private @Nullable Map<End, Map<Object, LongList>> groupsByEnd;
    private long scannedRows;
    private int batches;
    private long scanNanos;
    private long heldBytes;
    private boolean loaded;

    ScanFallback(TableRows tables) {
        this.tables = tables;
    }

    static String warning(End end) {
        return lack(end) + ", so a query that follows edges from that end scans it (" + AccessPaths.FALLBACK
                + "), and by default fails past " + Budget.DEFAULT.maxFallbackRows() + " rows or "
                + Budget.DEFAULT.maxFallbackMs() + " ms. Add the index: " + end.remedy();
    }

    /** The rows whose columns at this end have the key. */
    synchronized IdCursor rowsAt(End end, Object[] key) {
        groupsByEnd = groupsByEnd == null ? new HashMap<>() : groupsByEnd;
        LongIterator rows = groupsByEnd
                .computeIfAbsent(end, this::group)
                .getOrDefault(canonical(key), LongList.of())
                .iterator();
        return (into, limit) -> {
            for (int i = 0; i < limit && rows.hasNext(); i++) {
                into.appendBits(ValueVector.Layout.VERTICES, rows.nextLong());
            }
            return rows.hasNext();
        };
    }

    synchronized String totals() {
        return String.format(Locale.ROOT, " fallback_rows=%d fallback_time=%.3fms", scannedRows, scanNanos / 1e6);
    }

    private Map<Object, LongList> group(End end) {
        rowsByTable = rowsByTable == null ? new HashMap<>() : rowsByTable;
        ValueVector rows = rowsByTable.computeIfAbsent(end.edges.table.label(), label -> scan(end));
        heldBytes += (long) BYTES_PER_ROW * rows.size();
        require(heldBytes, Limit.MEMORY, end);
        Map<Object, LongList> groups = new HashMap<>();
        for (int from = 0; from < rows.size(); from += Batch.FULL_SIZE) {
            long[] batch = Arrays.copyOfRange(rows.bits(), from, Math.min(rows.size(), from + Batch.FULL_SIZE));
            ValueVector[] keys = Vectors.create(end.columns.size());
            timed(end, () -> {
                for (int i = 0; i < keys.length; i++) {
                    tables.tables().appendVertexProperty(end.columns.getInt(i), batch, batch.length, keys[i]);
                }
            });
            addTo(groups, batch, keys);
        }
        return groups;
    }

    private static void addTo(Map<Object, LongList> groups, long[] rows, ValueVector[] columns) {
        @Nullable Object[] key = new Object[columns.length];
        for (int row = 0; row < rows.length; row++) {
            for (int i = 0; i < key.length; i++) {
                key[i] = columns[i].get(row);
            }
            groups.computeIfAbsent(canonical(key), absent -> new LongArrayList(1))
                    .add(rows[row]);
        }
    }

    /** A table that is too large is refused unread. */
    private ValueVector scan(End end) {
        long size = tables.tables().count(ElementKind.VERTEX, end.edges.table.label());
        require(scannedRows + size, Limit.FALLBACK_ROWS, end);
        require(heldBytes + BYTES_PER_ROW * size, Limit.MEMORY, end);
        ValueVector rows = new ValueVector();
        IdCursor scan = tables.scan(end.edges);
        while (rows.size() < size) {
            timed(end, () -> {
                if (!scan.appendNext(rows, Batch.FULL_SIZE) && rows.size() < size) {
                    throw ByteReader.damaged("the table " + end.edges.table.name() + " has fewer rows than its count");
                }
            });
        }
        scannedRows += size;
        return rows;
    }

    /** A batch that waits for the disk counts only towards the timeout. */
    private void timed(End end, Runnable batch) {
        LoadWatch.check();
        require(Math.round(Math.ceil(scanNanos / 1e6)), Limit.FALLBACK_TIME, end);
        loaded = false;
        Runnable clock = LoadWatch.swap(null);
        LoadWatch.swap(() -> noteLoad(clock));
        long start = System.nanoTime();
        try {
            batch.run();
        } finally {
            LoadWatch.swap(clock);
        }
        scanNanos += loaded || batches++ < FREE_BATCHES ? 0 : System.nanoTime() - start;
    }

    private void noteLoad(@Nullable Runnable clock) {
        loaded = true;
        if (clock != null) {
            clock.run();
        }
    }

    private void require(long used, Limit limit, End end) {
        long allowed = tables.budget().get(limit);
        if (used > allowed) {
            throw new CodedException(
                    ErrorCode.BUDGET_EXCEEDED,
                    lack(end) + ", and scanning it (" + AccessPaths.FALLBACK + ") needs more than " + allowed + " "
                            + limit.unit() + ". Raise " + limit.key() + " in the budget, or add the index: "
                            + end.remedy());
        }
    }

    private static String lack(End end) {
        return "The edge table " + end.edges.table.name() + " has no index on ("
                + String.join(", ", end.edges.table.namesOf(end.columns)) + ")";
    }

    /** Equal for keys that an index takes to be the same. Both sides of a reference have one kind. */
    private static @Nullable Object canonical(@Nullable Object[] key) {
        return key.length == 1
                ? canonical(key[0])
                : Arrays.stream(key).map(ScanFallback::canonical).toList();
    }

    private static @Nullable Object canonical(@Nullable Object value) {
        if (value instanceof Double number) {
            return number + 0.0;
        }
        return value instanceof BigDecimal number ? number.stripTrailingZeros() : value;
    }
}
