package dev.pergola.storage.model;

import java.util.Arrays;

/** How many elements of one kind a graph has, in all and by label. Immutable. */
public final class ElementCounts {
    public static final ElementCounts NONE = new ElementCounts(0, new long[0]);

    private final long total;
    private final long[] byLabel;

    public ElementCounts(long total, long[] byLabel) {
        this.total = total;
        this.byLabel = byLabel.clone();
    }

    public long total() {
        return total;
    }

    public long withLabel(int label) {
        return label >= 0 && label < byLabel.length ? byLabel[label] : 0;
    }

    /** A copy of the counts by label ID. */
    public long[] byLabel(int labels) {
        return Arrays.copyOf(byLabel, labels);
    }
}
