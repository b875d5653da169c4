package dev.pergola.storage.page;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.RecordCodec;
import it.unimi.dsi.fastutil.ints.IntList;
import org.jspecify.annotations.Nullable;

/** Which vertices of a range are there, and their labels. It has a row for each ID of the range. */
public final class VertexPage extends ElementPage {
    private final PackedLongs codes;
    /** The distinct lists of labels. Code 0 is null, for no vertex. */
    private final @Nullable IntList[] labelLists;

    VertexPage(long asOf, int[] properties, PackedLongs codes, @Nullable IntList[] labelLists) {
        super(asOf, properties);
        this.codes = codes;
        this.labelLists = labelLists;
    }

    public static VertexPage decode(byte[] stored) {
        ByteReader in = open(stored);
        int[] properties = readProperties(in);
        PackedLongs codes = PackedLongs.read(in);
        @Nullable IntList[] labelLists = new IntList[1 + in.getCount()];
        for (int code = 1; code < labelLists.length; code++) {
            labelLists[code] = RecordCodec.readIds(in);
        }
        return new VertexPage(ALWAYS, properties, codes, labelLists);
    }

    @Override
    public int rows() {
        return codes.size();
    }

    @Override
    public boolean isEmpty() {
        return labelLists.length == 1;
    }

    /** Null if there is no vertex in the row. */
    public @Nullable IntList labels(int row) {
        return labelLists[(int) codes.get(row)];
    }

    /** The labels that every row has, or null if rows differ or hold no vertex. */
    public @Nullable IntList sharedLabels() {
        return codes.isConstant() ? labels(0) : null;
    }

    public boolean anyHas(int label) {
        for (IntList labels : labelLists) {
            if (labels != null && labels.contains(label)) {
                return true;
            }
        }
        return false;
    }

    @Override
    long weight() {
        long weight = super.weight() + codes.weight();
        for (IntList labels : labelLists) {
            weight += labels == null ? 0 : 40 + 4L * labels.size();
        }
        return weight;
    }

    @Override
    void write(ByteWriter out) {
        writeProperties(out);
        codes.write(out);
        out.putNumber(labelLists.length - 1);
        for (IntList labels : labelLists) {
            if (labels != null) {
                RecordCodec.writeIds(out, labels);
            }
        }
    }
}
