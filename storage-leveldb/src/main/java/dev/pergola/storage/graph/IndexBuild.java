package dev.pergola.storage.graph;

import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.IndexDefinition.State;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.SearchOptions;
import dev.pergola.storage.read.GraphVersion;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Fills a declared index from the current records, a step at a time between commits, which maintain it meanwhile. Only
 * the writer calls it.
 */
public final class IndexBuild {
    private static final int RECORDS_PER_STEP = 4096;

    private final Snapshots snapshots;

    private final FoldSchedule folds;
    private final IndexDefinition index;
    private final IndexRemoval removal;
    /** Elements from this key on were stored after the declaration. */
    private final byte[] until;

    private long from;
    private @Nullable CodedException failure;

    /** Declares the index. */
    IndexBuild(
            IndexRequest request,
            Snapshots snapshots,
            CommitLog log,
            FoldSchedule folds,
            Consumer<IndexDefinition> onFailedRemoval) {
        this.snapshots = snapshots;

        this.folds = folds;
        GraphHeader header = snapshots.newest().header();
        Schema schema = withNames(header.schema(), request);
        this.index = define(schema, request);
        this.removal = new IndexRemoval(index, snapshots, log, onFailedRemoval);

        this.until = Keys.record(index.kind(), header.nextId(index.kind()));
        publish(schema.withIndex(index), List.of());
    }

    /**
     * Does a bounded amount of work, and returns whether the index is ready. If the records do not allow the index,
     * later steps remove it again, and the last of them throws.
     */
    public boolean step() {
        if (failure != null) {
            if (removal.step()) {
                throw failure;
            }
            return false;
        }
        try {
            return fill();
        } catch (CodedException refused) {
            abandon(refused);
            return false;
        }
    }

    /** Gives the index up. Further steps remove it, and then throw the reason. */
    public void abandon(CodedException reason) {
        if (failure == null) {
            failure = reason;
        }
    }

    private boolean fill() {
        Snapshot snapshot = snapshots.newest();
        Schema schema = snapshot.header().schema();
        if (!schema.allIndexes().contains(index)) {
            throw new CodedException(
                    ErrorCode.CANCELLED, "The index " + index.name() + " was dropped while it was being built.");
        }
        // From the next record that has the label, so that a small table is not indexed at the cost of all.
        List<KeyValue> next = snapshot.view()
                .read(Keys.label(index.kind(), index.label(), from), Keys.label(index.kind(), index.label() + 1, 0), 1);
        // Any value suits a full-text index, so there is nothing to check.
        List<KeyValue> records = next.isEmpty() || index.search() instanceof SearchOptions.Text
                ? List.of()
                : snapshot.view()
                        .read(
                                Keys.record(
                                        index.kind(),
                                        Keys.labelledElement(next.get(0).key())),
                                until,
                                RECORDS_PER_STEP);
        if (records.isEmpty()) {
            publish(schema.withIndex(index.in(State.READY)), records);
            return true;
        }
        publish(schema, records);
        from = Keys.numberOf(records.get(records.size() - 1).key()) + 1;
        return false;
    }

    private void publish(Schema schema, List<KeyValue> records) {
        Snapshot snapshot = snapshots.newest();
        KeyBatch batch = new KeyBatch();
        VersionEditor editor =
                VersionEditor.commit(snapshot.version(), schema, snapshot.pages(), batch, folds::changed);
        for (KeyValue record : records) {
            editor.fill(index, RecordCodec.decode(index.kind(), Keys.numberOf(record.key()), record.value()));
        }
        GraphVersion next = editor.finish();
        if (records.isEmpty() || batch.size() > 0) {
            snapshots.publish(next, batch);
        }
        // Not after the declaration or the last step: a failure here would report as failed what has been stored.
        if (!records.isEmpty()) {
            folds.catchUp();
        }
    }

    private static Schema withNames(Schema start, IndexRequest request) {
        Schema schema = start;
        if (find(schema.labels(request.kind()), request.label()) == NameTable.UNKNOWN) {
            schema = schema.withLabels(request.kind(), List.of(request.label().text()));
        }
        for (IndexRequest.Name property : request.properties()) {
            if (find(schema.properties(), property) == NameTable.UNKNOWN) {
                schema = schema.withProperties(List.of(property.text()));
            }
        }
        return schema;
    }

    private static IndexDefinition define(Schema schema, IndexRequest request) {
        NameTable.checkName(request.name());
        if (schema.index(request.name()) != null) {
            throw new CodedException(
                    ErrorCode.ALREADY_EXISTS,
                    "There is already an index named " + request.name() + ". Choose another name.");
        }
        IntList properties = new IntArrayList();
        for (IndexRequest.Name name : request.properties()) {
            int property = find(schema.properties(), name);
            if (properties.contains(property)) {
                throw new CodedException(
                        ErrorCode.SEMANTIC_ERROR,
                        "The index " + request.name() + " lists " + name.text() + " twice. List it once.");
            }
            properties.add(property);
        }
        return new IndexDefinition(
                schema.nextIndexId(),
                request.name(),
                request.kind(),
                find(schema.labels(request.kind()), request.label()),
                IntList.of(properties.toIntArray()),
                request.unique(),
                State.FILLING,
                request.search());
    }

    private static int find(NameTable table, IndexRequest.Name name) {
        return table.find(name.text(), name.quoted());
    }
}
