package dev.pergola.storage.bulk;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.SortedLoad;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.sort.ExternalSorter;
import dev.pergola.storage.sort.RecordCursor;
import it.unimi.dsi.fastutil.longs.LongArrays;

/** The label keys of one kind of element. It sorts stretches of consecutive IDs, of which most inputs have few. */
final class LabelKeys {
    private static final byte[] NO_VALUE = {};
    private static final int KEYS_PER_CHECKPOINT = 1 << 16;

    private final ElementKind kind;
    /** Each stretch as its label, its first ID and the ID after its last. */
    private final ExternalSorter stretches;

    private final ByteWriter bytes = Keys.writer();
    // By label, the stretch that is still growing.
    private long[] from = new long[0];
    private long[] until = new long[0];

    LabelKeys(ElementKind kind, ExternalSorter stretches) {
        this.kind = kind;
        this.stretches = stretches;
    }

    /** IDs come in ascending order. */
    void add(int label, long id) {
        if (label >= until.length) {
            from = LongArrays.grow(from, label + 1);
            until = LongArrays.grow(until, label + 1);
        }
        if (until[label] != id) {
            endStretch(label);
            from[label] = id;
        }
        until[label] = id + 1;
    }

    void write(SortedLoad load, Workers workers) {
        for (int label = 0; label < until.length; label++) {
            endStretch(label);
        }
        stretches.finish();
        SortedLoad.Run keys = load.newRun();
        for (RecordCursor cursor = stretches.cursor(); cursor.next(); ) {
            ByteReader in = cursor.reader();
            int label = in.getInt();
            for (long id = in.getNumber(), end = in.getNumber(); id < end; id++) {
                if (id % KEYS_PER_CHECKPOINT == 0) {
                    workers.checkpoint();
                }
                Keys.label(bytes, kind, label, id);
                keys.add(bytes.array(), bytes.length(), NO_VALUE, 0);
            }
        }
        keys.finish();
        stretches.close();
    }

    private void endStretch(int label) {
        if (until[label] > from[label]) {
            stretches.add(bytes.reset().putNumber(label).putNumber(from[label]).putNumber(until[label]));
        }
    }
}
