package dev.pergola.storage.page;

import dev.pergola.storage.codec.ByteWriter;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.util.Arrays;
import java.util.function.Consumer;

/** Packs one index's entries, given in the order of their keys, into one span and a further one whenever a page is full. */
public final class IndexPacker {
    /** The bytes of keys that a page may hold for each row that it may hold. */
    private static final long KEY_BYTES_PER_ROW = 128;

    private final int maxRows;
    private final long asOf;
    private final Consumer<PackedSpan> sink;
    private final ByteWriter keys = new ByteWriter(256);
    private final LongArrayList offsets = new LongArrayList();
    private final LongArrayList elements = new LongArrayList();
    private byte[] firstKey;

    /** An index's first span starts at its prefix. */
    public IndexPacker(byte[] firstKey, int maxRows, long asOf, Consumer<PackedSpan> sink) {
        this.firstKey = firstKey;
        this.maxRows = maxRows;
        this.asOf = asOf;
        this.sink = sink;
    }

    public void add(byte[] key, int length, long element) {
        if (elements.size() >= maxRows || keys.length() >= maxRows * KEY_BYTES_PER_ROW) {
            finish();
            firstKey = Arrays.copyOf(key, length);
        }
        offsets.add(keys.length());
        keys.putBytes(key, 0, length);
        elements.add(element);
    }

    /** Hands the last span to the sink, even if it is empty. */
    public void finish() {
        offsets.add(keys.length());
        sink.accept(new PackedSpan(
                firstKey,
                new IndexPage(
                        asOf,
                        keys.toBytes(),
                        PackedLongs.of(offsets.elements(), offsets.size()),
                        PackedLongs.of(elements.elements(), elements.size()))));
        keys.reset();
        offsets.clear();
        elements.clear();
    }
}
