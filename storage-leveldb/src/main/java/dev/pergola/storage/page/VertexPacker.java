package dev.pergola.storage.page;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.VertexRecord;
import it.unimi.dsi.fastutil.ints.IntList;
import it.unimi.dsi.fastutil.objects.Object2IntOpenHashMap;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Packs vertices, given in order of ID, into one span for each range that has any. */
public final class VertexPacker {
    private final PageGeometry geometry;
    private final long asOf;
    private final Consumer<PackedSpan> sink;
    private final ColumnPacker columns = new ColumnPacker();
    private final Object2IntOpenHashMap<IntList> labelCodes = new Object2IntOpenHashMap<>();
    private final long[] codes;
    private long range = -1;

    public VertexPacker(PageGeometry geometry, long asOf, Consumer<PackedSpan> sink) {
        this.geometry = geometry;
        this.asOf = asOf;
        this.sink = sink;
        this.codes = new long[geometry.vertices()];
    }

    /** Ends the current span, and starts one that is packed even if it stays empty. */
    public void start(long newRange) {
        finish();
        range = newRange;
    }

    public void add(VertexRecord vertex) {
        if (geometry.rangeOf(vertex.id()) != range) {
            start(geometry.rangeOf(vertex.id()));
        }
        int row = geometry.slotOf(vertex.id());
        setLabels(row, vertex.labels());
        columns.add(row, vertex.version(), vertex.properties());
    }

    /** Takes the rows in {@code [from, until)} over from an earlier page of the current range. */
    public void copy(VertexPage source, Column[] sourceColumns, int from, int until) {
        for (int row = from; row < until; row++) {
            setLabels(row, source.labels(row));
        }
        columns.copy(from, source, sourceColumns, from, until - from);
    }

    /** Hands the current span, if there is one, to the sink. */
    public void finish() {
        if (range < 0) {
            return;
        }
        @Nullable IntList[] labelLists = new IntList[labelCodes.size() + 1];
        labelCodes.forEach((labels, code) -> labelLists[code] = labels);
        VertexPage head = new VertexPage(asOf, columns.properties(), PackedLongs.of(codes, codes.length), labelLists);
        columns.attachTo(head);
        sink.accept(new PackedSpan(Keys.numbered(Keys.VERTEX, geometry.firstOf(range)), head));
        labelCodes.clear();
        Arrays.fill(codes, 0);
        range = -1;
    }

    private void setLabels(int row, @Nullable IntList labels) {
        if (labels != null) {
            int fresh = labelCodes.size() + 1;
            codes[row] = labelCodes.computeIfAbsent(labels, unused -> fresh);
        }
    }
}
