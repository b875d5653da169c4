package dev.pergola.actors;

import dev.pergola.storage.model.ElementCounts;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.IndexDefinition;
import java.util.stream.LongStream;

/** About how many keys a graph has, for progress bars. */
final class KeyEstimate {
    /** A record, a label entry, and an entry at each end. */
    private static final int KEYS_OF_AN_EDGE = 4;

    private KeyEstimate() {}

    static long of(GraphHeader header) {
        ElementCounts vertices = header.counts(ElementKind.VERTEX);
        int labels = header.schema().labels(ElementKind.VERTEX).size();
        long keys = vertices.total()
                + LongStream.of(vertices.byLabel(labels)).sum()
                + KEYS_OF_AN_EDGE * header.counts(ElementKind.EDGE).total();
        for (IndexDefinition index : header.schema().indexes()) {
            keys += header.counts(index.kind()).withLabel(index.label());
        }
        return keys;
    }

    static double fraction(long done, long expected) {
        return Math.min(1, (double) done / Math.max(1, expected));
    }
}
