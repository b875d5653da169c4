package dev.pergola.storage.bulk;

import dev.pergola.storage.access.IndexSpan;
import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.HeaderCodec;
import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.folder.Generation;
import dev.pergola.storage.graph.Snapshot;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.SortedLoad;
import dev.pergola.storage.model.ElementCounts;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.Table;
import dev.pergola.storage.model.TableCatalog;
import dev.pergola.storage.model.VertexRecord;
import dev.pergola.storage.sort.ExternalSorter;
import dev.pergola.storage.sort.RecordCursor;
import it.unimi.dsi.fastutil.ints.IntList;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Takes any number of new rows for the tables, and checks their unique keys. It then gives them to a transaction, or
 * writes the tables' next generation from them and the stored rows. Serves one thread.
 */
public final class RowLoader implements AutoCloseable {
    /** Takes a row, and where it was read. */
    public interface Visitor {
        void accept(long place, PropertyMap row);
    }

    private static final int ROWS_PER_CHECKPOINT = 1 << 12;

    private final Snapshot stored;
    private final CheckingSink sink;
    private final IntList labels;

    /** The target's schema has the table. Nobody else writes to the tables until this is closed. */
    public RowLoader(BulkTarget target, Table table, long memoryBytes, Findings findings, Workers workers) {
        this.stored = Objects.requireNonNull(target.graph());
        this.sink = new CheckingSink(target, memoryBytes, findings, workers);
        this.labels = IntList.of(table.label());
    }

    /** A row that is too large, or whose key is taken, is rejected through the findings. */
    public void add(long place, PropertyMap row) {
        sink.add(new InputElement.NewVertex(place, labels, row, 0L, List.of(), NameTable.UNKNOWN));
    }

    /** Returns the number of rows that were accepted, or throws the errors of the findings. No row may follow. */
    public long finishChecking() {
        long rows = sink.finishChecking().vertices();
        sink.intake.vertices.finish();
        return rows;
    }

    /** Shows the accepted rows, in their order. */
    public void forEach(Visitor visitor) {
        RecordCursor cursor = sink.intake.vertices.cursor();
        for (long count = 0; cursor.next(); pace(++count)) {
            ByteReader in = cursor.reader();
            long id = in.getNumber();
            long place = in.getNumber();
            byte[] record = Arrays.copyOfRange(cursor.bytes, in.position(), cursor.until);
            visitor.accept(
                    place, RecordCodec.decode(ElementKind.VERTEX, id, record).properties());
        }
    }

    /** Says whether one of the accepted rows has a key in a unique index of their table. */
    public Predicate<List<Object>> keysIn(IndexDefinition index) {
        ExternalIds keys = new ExternalIds(sink.scratch, sink.memoryBytes / 4);
        forEach((place, row) -> {
            byte[] entry = IndexKeys.entry(index, new VertexRecord(0, 0, labels, row));
            if (entry != null) {
                keys.putIfAbsent(0, new String(entry, StandardCharsets.ISO_8859_1), 0);
            }
        });
        return key -> keys.get(
                        0,
                        new String(
                                IndexKeys.range(index, IndexSpan.equalTo(key)).from(), StandardCharsets.ISO_8859_1))
                != ExternalIds.ABSENT;
    }

    /**
     * Writes every table anew, durably, with all indexes. What dropped tables have left stays behind.
     *
     * @param carry gives each stored row of this table its new values
     * @param counters gives the keys of the identity counters, in order, once every row has its values
     */
    public void write(
            Generation draft,
            TableCatalog catalog,
            UnaryOperator<PropertyMap> carry,
            Supplier<KeyBatch> counters,
            DoubleConsumer progress) {
        Tally tally = new Tally();
        ExternalSorter rows = withStoredRows(carry, tally, part -> progress.accept(part / 3));
        GraphHeader header = header(tally, catalog);
        KeyBatch metadata = new KeyBatch();
        HeaderCodec.write(null, header, metadata);
        metadata.addAll(counters.get());
        try (SortedLoad load = draft.load()) {
            BulkLoader.carryOverMarkers(stored, load);
            new GenerationWriter(
                            load,
                            header,
                            sink.before,
                            sink.findings,
                            sink.workers,
                            sink.scratch,
                            sink.memoryBytes,
                            part -> progress.accept((1 + 2 * part) / 3))
                    .write(rows, sink.intake.edges, metadata);
        }
    }

    @Override
    public void close() {
        sink.close();
    }

    private ExternalSorter withStoredRows(UnaryOperator<PropertyMap> carry, Tally tally, DoubleConsumer progress) {
        ExternalSorter all = new ExternalSorter(sink.scratch, sink.memoryBytes / 8, sink.workers::checkpoint);
        BitSet live = new BitSet();
        sink.before.schema().catalog().tables().forEach(table -> live.set(table.label()));
        ByteWriter out = Keys.writer();
        long count = 0;
        for (KeyValue entry : stored.view().family(Keys.VERTEX)) {
            ElementRecord row = RecordCodec.decode(ElementKind.VERTEX, Keys.numberOf(entry.key()), entry.value());
            if (live.get(row.labels().getInt(0))) {
                PropertyMap values = row.labels().equals(labels) ? carry.apply(row.properties()) : row.properties();
                tally.addElement();
                tally.addLabel(row.labels().getInt(0));
                tally.addProperties(row.labels(), values);
                byte[] record = values.equals(row.properties())
                        ? entry.value()
                        : RecordCodec.encode(new VertexRecord(row.id(), row.version() + 1, row.labels(), values));
                all.add(out.reset().putNumber(row.id()).putNumber(0).putBytes(record));
            }
            if (pace(++count)) {
                progress.accept((double) count / stored.header().vertices().total());
            }
        }
        for (RecordCursor added = sink.intake.vertices.cursor(); added.next(); ) {
            all.add(out.reset().putBytes(added.bytes, added.from, added.until - added.from));
        }
        sink.intake.vertices.close();
        return all;
    }

    private GraphHeader header(Tally carried, TableCatalog catalog) {
        Schema schema = sink.schema.schema().withCatalog(catalog);
        Tally added = sink.intake.vertexTally;

        int labelCount = schema.labels(ElementKind.VERTEX).size();
        long[] byLabel = carried.counts(labelCount).byLabel(labelCount);
        byLabel[labels.getInt(0)] += added.total();
        return new GraphHeader(
                sink.before.geometry(),
                added.notedIn(carried.notedIn(schema, ElementKind.VERTEX), ElementKind.VERTEX),
                sink.before.sequence() + 1,
                sink.before.nextVertexId() + added.total(),
                sink.before.nextEdgeId(),
                new ElementCounts(carried.total() + added.total(), byLabel),
                ElementCounts.NONE);
    }

    /** Now and then it throws if the work was cancelled, and says that it has looked. */
    private boolean pace(long count) {
        if (count % ROWS_PER_CHECKPOINT == 0) {
            sink.workers.checkpoint();
        }
        return count % ROWS_PER_CHECKPOINT == 0;
    }
}
