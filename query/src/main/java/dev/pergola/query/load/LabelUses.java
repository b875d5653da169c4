package dev.pergola.query.load;

import it.unimi.dsi.fastutil.longs.LongArrayList;

/** Counts a table's rows by label, to tell a column of labels from one of names to show. */
final class LabelUses {
    private final LongArrayList rows = new LongArrayList();
    private int firstNew;

    /** Labels with smaller IDs are the graph's already, and so beyond doubt. */
    void ignoreBelow(int label) {
        firstNew = label;
    }

    void add(int label) {
        if (label >= rows.size()) {
            rows.size(label + 1);
        }
        rows.elements()[label]++;
    }

    /** Whether half of the rows, and at least so many, have a new label that no other row has. */
    boolean lookLikeNames(int least) {
        long alone =
                rows.longStream().skip(firstNew).filter(count -> count == 1).count();
        return alone >= least && 2 * alone >= rows.longStream().sum();
    }
}
