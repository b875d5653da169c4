package dev.pergola.storage.bulk;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.graph.ImportBatch;
import dev.pergola.storage.graph.ImportDigest;
import dev.pergola.storage.graph.ImportRecord;
import dev.pergola.storage.graph.IndexRequest;
import dev.pergola.storage.graph.StagedImports;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.sort.RecordCursor;
import dev.pergola.storage.value.Blob;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleConsumer;

/**
 * Prepares an import into a graph that has data, as {@linkplain StagedImports staged batches}: first the vertices by
 * ID, then the edges by tiles of sources and targets, so that each batch touches few pages in either direction.
 */
public final class BatchLoader extends CheckingSink {
    private static final int MAX_BATCH_ELEMENTS = 2048;

    /** A batch ends with the element that takes it past this. */
    private static final int MAX_BATCH_BYTES = 1 << 20;

    private static final int BYTES_STAGED_AT_ONCE = 2 << 20;

    /** Has the graph's writer do something, and returns once it has. */
    public interface WriterTurns {
        void run(Consumer<StagedImports> work);
    }

    public BatchLoader(BulkTarget target, long memoryBytes, Findings findings, Workers workers) {
        super(target, memoryBytes, findings, workers, true);
    }

    /** The indexes that the graph lacks, which the caller creates before {@link #stage}. */
    public List<IndexRequest> missingIndexes() {
        Schema names = schema.schema();
        return names.allIndexes().stream()
                .filter(schema::isAdded)
                .map(index -> IndexRequest.of(index, names))
                .toList();
    }

    /** Stages what {@link #finishChecking} has passed, and records the import as unfinished. No element changes. */
    public void stage(ImportDigest digest, WriterTurns writer, DoubleConsumer progress) {
        writer.run(StagedImports::discardStaged);
        long batches = new Staging(digest.whole(), writer, progress).run();
        workers.checkpoint();
        ImportRecord record = ImportRecord.of(
                digest.whole(), batches, intake.vertexTally.total(), intake.storedVertices(), intake.edgeTally.total());
        writer.run(imports -> imports.begin(record, digest, schema.schema(), before.nextVertexId()));
    }

    private final class Staging {
        private final Blob digest;
        private final WriterTurns writer;
        private final DoubleConsumer progress;
        private final ByteWriter record = Keys.writer();
        private final ByteWriter batch = Keys.writer();
        private final List<byte[]> full = new ArrayList<>();
        private long fullBytes;
        private long staged;
        private int inBatch;
        private long elements;

        Staging(Blob digest, WriterTurns writer, DoubleConsumer progress) {
            this.digest = digest;
            this.writer = writer;
            this.progress = progress;
        }

        /** Returns the number of batches. */
        long run() {
            intake.vertices.finish();
            for (RecordCursor cursor = intake.vertices.cursor(); cursor.next(); ) {
                ByteReader in = cursor.reader();
                long id = in.getNumber();
                record.reset();
                add(id, in, cursor);
            }
            intake.edges.finish();
            for (RecordCursor cursor = intake.edges.cursor(); cursor.next(); ) {
                ByteReader in = cursor.reader();
                // Its tile.
                in.getNumber();
                in.getNumber();
                long source = in.getNumber();
                RecordCodec.startEdge(record, FIRST_VERSION, in.getInt(), source, in.getNumber());
                add(ImportBatch.EDGE, in, cursor);
            }
            endBatch();
            store();
            return staged;
        }

        /** The reader stands before the element's place, which the rest of its record follows. */
        private void add(long id, ByteReader in, RecordCursor cursor) {
            in.getNumber();
            ImportBatch.append(batch, id, record.putBytes(cursor.bytes, in.position(), cursor.until - in.position()));
            elements++;
            if (++inBatch == MAX_BATCH_ELEMENTS || batch.length() >= MAX_BATCH_BYTES) {
                endBatch();
            }
            if (fullBytes >= BYTES_STAGED_AT_ONCE) {
                store();
            }
        }

        private void endBatch() {
            if (inBatch > 0) {
                full.add(batch.toBytes());
                fullBytes += batch.length();
                batch.reset();
                inBatch = 0;
            }
        }

        private void store() {
            workers.checkpoint();
            writer.run(imports -> imports.stage(digest, staged, full));
            staged += full.size();
            full.clear();
            fullBytes = 0;
            progress.accept(elements / (intake.vertexTally.total() + intake.edgeTally.total() + 1.0));
        }
    }
}
