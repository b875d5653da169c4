package dev.pergola.storage.bulk;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.keyspace.SortedLoad;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.page.IndexPacker;
import dev.pergola.storage.page.Page;
import dev.pergola.storage.sort.ExternalSorter;
import dev.pergola.storage.sort.RecordCursor;
import it.unimi.dsi.fastutil.ints.Int2ObjectMap;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Sorts and writes the entries of every index, and reports the elements that claim one unique value. An entry is sorted as
 * its key, its element's place and ID, and last the key's length.
 */
final class IndexEntries {
    private static final int LENGTH_BYTES = 3;
    private static final int ENTRIES_PER_CHECKPOINT = 1 << 16;

    private final GraphHeader header;
    private final Findings findings;
    private final ExternalSorter entries;
    private final Int2ObjectMap<List<IndexDefinition>> onVertices = new Int2ObjectOpenHashMap<>();
    private final Int2ObjectMap<List<IndexDefinition>> onEdges = new Int2ObjectOpenHashMap<>();
    private final ByteWriter entry = Keys.writer();

    IndexEntries(GraphHeader header, Findings findings, ExternalSorter entries) {
        this.header = header;
        this.findings = findings;
        this.entries = entries;
        for (IndexDefinition index : header.schema().indexes()) {
            byLabel(index.kind())
                    .computeIfAbsent(index.label(), unused -> new ArrayList<>())
                    .add(index);
        }
    }

    boolean covers(ElementKind kind) {
        return !byLabel(kind).isEmpty();
    }

    /** Vertices and edges may come from two threads. */
    synchronized void add(ElementRecord element, long place) {
        if (element instanceof VertexRecord vertex) {
            for (IndexDefinition index : header.schema().searchIndexes()) {
                try {
                    header.schema().requireFit(index, vertex);
                } catch (CodedException unfit) {
                    findings.error(place, String.valueOf(unfit.getMessage()));
                }
            }
            for (int i = 0; i < vertex.labels().size(); i++) {
                add(element, vertex.labels().getInt(i), place);
            }
        } else {
            add(element, ((EdgeRecord) element).label(), place);
        }
    }

    void write(SortedLoad load, Workers workers) {
        entries.finish();
        RecordCursor cursor = entries.cursor();
        boolean more = cursor.next();
        SpanKeys spans = new SpanKeys(load);
        // In key order, and with a run for each family, since others lie between them.
        for (boolean unique : new boolean[] {false, true}) {
            SortedLoad.Run keys = load.newRun();
            for (IndexDefinition index : header.schema().indexes()) {
                if (index.unique() == unique && more) {
                    more = write(index, cursor, keys, spans, workers);
                }
            }
            keys.finish();
        }
        spans.finish();
        entries.close();
    }

    private Int2ObjectMap<List<IndexDefinition>> byLabel(ElementKind kind) {
        return kind == ElementKind.VERTEX ? onVertices : onEdges;
    }

    private void add(ElementRecord element, int label, long place) {
        for (IndexDefinition index : byLabel(element.kind()).getOrDefault(label, List.of())) {
            byte[] key;
            try {
                key = IndexKeys.entry(index, element);
            } catch (CodedException tooLong) {
                findings.error(place, String.valueOf(tooLong.getMessage()));
                continue;
            }
            if (key != null) {
                entries.add(entry.reset()
                        .putBytes(key)
                        .putNumber(place)
                        .putNumber(element.id())
                        .putFixed(key.length, LENGTH_BYTES));
            }
        }
    }

    /** Writes the index's entries from the cursor's current one on, and returns whether another index's follow. */
    private boolean write(
            IndexDefinition index, RecordCursor cursor, SortedLoad.Run keys, SpanKeys spans, Workers workers) {
        byte[] prefix = IndexKeys.prefix(index);
        IndexPacker packer = new IndexPacker(prefix, header.geometry().indexEntries(), Page.ALWAYS, spans);
        byte[] previous = {};
        long previousPlace = 0;
        boolean more = true;
        for (long count = 1; more; more = cursor.next(), count++) {
            int length = (int) new ByteReader(cursor.bytes, cursor.until - LENGTH_BYTES).getFixed(LENGTH_BYTES);
            byte[] key = Arrays.copyOfRange(cursor.bytes, cursor.from, cursor.from + length);
            if (!Keys.startsWith(key, prefix)) {
                break;
            } else if (count % ENTRIES_PER_CHECKPOINT == 0) {
                workers.checkpoint();
            }
            ByteReader in = new ByteReader(cursor.bytes, cursor.from + length);
            long place = in.getNumber();
            long element = in.getNumber();
            if (Arrays.equals(key, previous)) {
                findings.error(place, duplicate(header.schema(), index, findings.describe(previousPlace)));
            } else {
                keys.add(key, IndexKeys.owner(element));
                packer.add(key, length, element);
                previous = key;
                previousPlace = place;
            }
        }
        if (previous.length > 0) {
            packer.finish();
        }
        return more;
    }

    static String duplicate(Schema schema, IndexDefinition index, String firstPlace) {
        String properties = String.join(" and ", schema.namesOf(index));
        return "this " + schema.labelOf(index) + " has the same " + properties
                + " as the one at " + firstPlace + ", which the unique index " + index.name()
                + " forbids.";
    }
}
