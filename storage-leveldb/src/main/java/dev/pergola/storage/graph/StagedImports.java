package dev.pergola.storage.graph;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.read.GraphVersion;
import dev.pergola.storage.value.Blob;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Imports into a graph that has data, for its writer. The checked input is first staged as batches under keys that no
 * query reads. Each commit then makes one batch's changes and deletes the batch, so none is ever made twice, and a
 * backup holds all that is needed to go on. One import is staged at a time.
 */
public final class StagedImports {
    private final GraphStore store;
    private final Snapshots snapshots;
    private final IdAllocator ids;

    StagedImports(GraphStore store, Snapshots snapshots, IdAllocator ids) {
        this.store = store;
        this.snapshots = snapshots;
        this.ids = ids;
    }

    /** Stores {@linkplain ImportBatch batches} under the numbers from {@code first} on. */
    public void stage(Blob digest, long first, List<byte[]> batches) {
        KeyBatch keys = new KeyBatch();
        long number = first;
        for (byte[] batch : batches) {
            keys.put(ImportKeys.batch(digest, number++), batch);
        }
        keys.put(
                ImportKeys.staging(),
                Keys.writer().putSized(digest.bytes()).putNumber(number).toBytes());
        write(keys);
    }

    /** Deletes the batches of an import that never began. */
    public void discardStaged() {
        KeyValue staging = snapshots.newest().view().find(ImportKeys.staging());
        if (staging != null) {
            ByteReader in = new ByteReader(staging.value());
            Blob digest = new Blob(in.getSized());
            KeyBatch keys = new KeyBatch();
            for (long number = in.getNumber() - 1; number >= 0; number--) {
                keys.delete(ImportKeys.batch(digest, number));
            }
            keys.delete(ImportKeys.staging());
            write(keys);
        }
    }

    /**
     * Adds the import's names, sets IDs aside for its new vertices, and records it as unfinished.
     *
     * @param names as the batches number them
     * @param firstNewVertex the ID that the batches give to the first vertex that is not stored
     */
    public void begin(ImportRecord record, ImportDigest digest, Schema names, long firstNewVertex) {
        GraphVersion version = snapshots.newest().version();
        GraphHeader before = version.header();
        Schema schema = before.schema()
                .withLabels(ElementKind.VERTEX, names.labels(ElementKind.VERTEX).names())
                .withLabels(ElementKind.EDGE, names.labels(ElementKind.EDGE).names())
                .withProperties(names.properties().names());
        long newVertices = record.vertices() - record.storedVertices();
        long firstReserved = ids.reserveVertices(newVertices);
        KeyBatch keys = new KeyBatch();
        keys.delete(ImportKeys.staging());
        record.write(keys);
        digest.writeParts(keys);
        if (!record.isDone()) {
            keys.put(
                    ImportKeys.numbering(record.digest()),
                    ImportNumbering.between(names, schema, firstNewVertex, firstReserved)
                            .encode());
        }
        GraphHeader header = new GraphHeader(
                before.geometry(),
                schema,
                before.sequence() + 1,
                newVertices == 0 ? before.nextVertexId() : firstReserved + newVertices,
                before.nextEdgeId(),
                before.vertices(),
                before.edges());
        snapshots.publish(new GraphVersion(header, version.spans()), keys);
    }

    /** Commits the next batch, if one is left. Null if the graph knows of no such import. */
    public @Nullable ImportRecord step(Blob digest) {
        Snapshot newest = snapshots.newest();
        ImportRecord before = ImportRecord.find(newest.view(), digest);
        if (before == null || before.isDone()) {
            return before;
        }
        byte[] key = ImportKeys.batch(digest, before.batchesDone());
        ImportNumbering numbering = ImportNumbering.decode(staged(ImportKeys.numbering(digest)));
        try (Transaction transaction = store.begin()) {
            ImportBatch batch = new ImportBatch(transaction, newest.reader(), numbering);
            byte[] rest = batch.apply(staged(key));
            ImportRecord after = before.after(rest.length == 0 ? 1 : 0, batch.skipped);
            KeyBatch keys = new KeyBatch();
            after.write(keys);
            if (rest.length == 0) {
                keys.delete(key);
            } else {
                keys.put(key, rest);
            }
            if (after.isDone()) {
                keys.delete(ImportKeys.numbering(digest));
            }
            commit(transaction.propose(), keys);
            return after;
        }
    }

    /** Notes that the end of a finished import has reached its caller. */
    public void reported(ImportRecord record) {
        KeyBatch keys = new KeyBatch();
        record.asReported().write(keys);
        write(keys);
    }

    private byte[] staged(byte[] key) {
        KeyValue entry = snapshots.newest().view().find(key);
        if (entry == null) {
            throw ByteReader.damaged("a part of an unfinished import is missing");
        }
        return entry.value();
    }

    private void commit(@Nullable Proposal proposal, KeyBatch keys) {
        if (proposal == null) {
            write(keys);
        } else if (store.commit(List.of(proposal), keys).get(0) instanceof CommitOutcome.Rejected rejected) {
            throw rejected.error();
        }
    }

    private void write(KeyBatch keys) {
        snapshots.publish(snapshots.newest().version(), keys);
    }
}
