package dev.pergola.query.spill;

import dev.pergola.query.batch.Batch;
import dev.pergola.query.batch.Vectors;
import dev.pergola.query.budget.Meter;
import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.value.ValueVector;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Rows in the scratch file. They are written, then {@link #finish finished}, then read once in the same order. */
public final class Run {
    private static final int BLOCKS_PER_MEMORY_LIMIT = 1024;
    private static final int MIN_BLOCK_BYTES = 256;
    private static final int MAX_BLOCK_BYTES = 32 << 10;

    /** What a value that has been read takes beyond its bytes. */
    private static final int BYTES_PER_VALUE = 24;

    private final int width;
    private final Meter meter;
    private final int blockBytes;
    private final LongArrayList blocks = new LongArrayList();
    private @Nullable ByteWriter block;
    private int blockRows;
    private int nextBlock;
    private long held;

    public Run(int width, Meter meter) {
        this.width = width;
        this.meter = meter;
        this.blockBytes = (int)
                Math.max(MIN_BLOCK_BYTES, Math.min(MAX_BLOCK_BYTES, meter.memoryLimit() / BLOCKS_PER_MEMORY_LIMIT));
    }

    public void append(ValueVector[] columns, int row) {
        if (block == null) {
            hold(2L * blockBytes);
            block = new ByteWriter(2 * blockBytes);
        }
        for (int i = 0; i < width; i++) {
            RowCodec.write(block, columns[i], row);
        }
        if (++blockRows == Batch.FULL_SIZE || block.length() >= blockBytes) {
            flush(block);
            block = block.array().length > 2 * blockBytes ? null : block;
        }
    }

    public Run finish() {
        if (block != null && blockRows > 0) {
            flush(block);
        }
        block = null;
        hold(0);
        return this;
    }

    void appendAll(Batch rows) {
        if (rows.size() > 0) {
            ValueVector[] columns = rows.columns(firstSlots(width));
            for (int row = 0; row < rows.size(); row++) {
                append(columns, row);
            }
        }
    }

    boolean isEmpty() {
        return blocks.isEmpty();
    }

    /** The rows of the next block, or null at the end. */
    @Nullable
    Batch next() {
        if (nextBlock == blocks.size()) {
            hold(0);
            return null;
        }
        byte[] bytes = meter.scratch().read(blocks.getLong(nextBlock++));
        ByteReader in = new ByteReader(bytes);
        ValueVector[] columns = Vectors.create(width);
        int size = 0;
        for (; !in.atEnd(); size++) {
            for (ValueVector column : columns) {
                RowCodec.read(in, column);
            }
        }
        hold(bytes.length + (long) BYTES_PER_VALUE * width * size);
        meter.work(size + bytes.length / 16L);
        return Batch.of(firstSlots(width), columns, size);
    }

    /** The slots from 0 on. */
    public static int[] firstSlots(int count) {
        int[] slots = new int[count];
        Arrays.setAll(slots, slot -> slot);
        return slots;
    }

    private void flush(ByteWriter full) {
        blocks.add(meter.scratch().append(full.array(), full.length()));
        meter.work(blockRows + full.length() / 16L);
        full.reset();
        blockRows = 0;
    }

    private void hold(long bytes) {
        meter.reserve(bytes - held);
        held = bytes;
    }
}
