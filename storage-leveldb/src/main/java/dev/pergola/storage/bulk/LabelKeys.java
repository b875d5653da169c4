package dev.pergola.storage.bulk;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.SortedLoad;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.sort.ExternalSorter;
import dev.pergola.storage.sort.RecordCursor;
import it.unimi.dsi.fastutil.longs.LongArrays;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The label keys of one kind of element. It sorts lists of a label's IDs, which are far fewer than the IDs. */
final class LabelKeys {
    private static final byte[] NO_VALUE = {};
    private static final int LIST_BYTES = 200;

    private final ElementKind kind;

    /** Each list as its label, and then each ID's distance from the one before, or from 0. */
    private final ExternalSorter lists;

    // By label, the list that is still growing and its last ID.
    private @Nullable ByteWriter[] growing = new ByteWriter[0];
    private long[] lastIds = new long[0];

    LabelKeys(ElementKind kind, ExternalSorter lists) {
        this.kind = kind;
        this.lists = lists;
    }

    /** IDs come in ascending order. */
    void add(int label, long id) {
        if (label >= growing.length) {
            lastIds = LongArrays.grow(lastIds, label + 1);
            growing = Arrays.copyOf(growing, lastIds.length);
        }
        ByteWriter list = growing[label];
        if (list == null) {
            list = Keys.writer().putNumber(label);
            growing[label] = list;
        } else if (list.length() >= LIST_BYTES) {
            lists.add(list);
            list.reset().putNumber(label);
            lastIds[label] = 0;
        }
        list.putNumber(id - lastIds[label]);
        lastIds[label] = id;
    }

    void write(SortedLoad load, Workers workers) {
        Arrays.stream(growing).filter(Objects::nonNull).forEach(lists::add);
        lists.finish();
        SortedLoad.Run keys = load.newRun();
        ByteWriter key = Keys.writer();
        for (RecordCursor cursor = lists.cursor(); cursor.next(); ) {
            workers.checkpoint();
            ByteReader in = cursor.reader();
            int label = in.getInt();
            for (long id = 0; in.position() < cursor.until; ) {
                id += in.getNumber();
                Keys.label(key, kind, label, id);
                keys.add(key.array(), key.length(), NO_VALUE, 0);
            }
        }
        keys.finish();
        lists.close();
    }
}
