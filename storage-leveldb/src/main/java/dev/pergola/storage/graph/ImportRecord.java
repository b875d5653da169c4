package dev.pergola.storage.graph;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.value.Blob;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a graph remembers of one import. It is stored with each batch's changes, so it is exact after a kill.
 *
 * @param digest stands for the input and for how it was read
 * @param batches how many were staged; none for a bulk load
 * @param vertices those of the input, of which {@code storedVertices} were in the graph already
 * @param skipped the elements that other writes, made after the input was checked, left no room for
 * @param reasons why the first of those were skipped
 * @param reported whether a caller has been told of the end
 */
public record ImportRecord(
        Blob digest,
        long batches,
        long batchesDone,
        long vertices,
        long storedVertices,
        long edges,
        long skipped,
        List<String> reasons,
        boolean reported) {
    private static final int LAYOUT = 1;
    private static final int MAX_REASONS = 20;

    /** An import that has changed nothing yet. Without batches, it is done and reported. */
    public static ImportRecord of(Blob digest, long batches, long vertices, long storedVertices, long edges) {
        return new ImportRecord(digest, batches, 0, vertices, storedVertices, edges, 0, List.of(), batches == 0);
    }

    public static @Nullable ImportRecord find(KeyView view, Blob digest) {
        KeyValue stored = view.find(ImportKeys.record(digest));
        if (stored == null) {
            return null;
        }
        ByteReader in = new ByteReader(stored.value()).expectVersion(LAYOUT, "the record of an import");
        return new ImportRecord(
                digest,
                in.getNumber(),
                in.getNumber(),
                in.getNumber(),
                in.getNumber(),
                in.getNumber(),
                in.getNumber(),
                in.getAll(in::getText),
                in.getByte() != 0);
    }

    public boolean isDone() {
        return batchesDone == batches;
    }

    public void write(KeyBatch batch) {
        ByteWriter out = Keys.writer().putByte(LAYOUT);
        for (long number : new long[] {batches, batchesDone, vertices, storedVertices, edges, skipped}) {
            out.putNumber(number);
        }
        out.putAll(reasons, out::putText);
        batch.put(ImportKeys.record(digest), out.putByte(reported ? 1 : 0).toBytes());
    }

    ImportRecord after(int moreBatches, List<String> skippedFor) {
        return new ImportRecord(
                digest,
                batches,
                batchesDone + moreBatches,
                vertices,
                storedVertices,
                edges,
                skipped + skippedFor.size(),
                Stream.concat(reasons.stream(), skippedFor.stream())
                        .limit(MAX_REASONS)
                        .toList(),
                reported);
    }

    ImportRecord asReported() {
        return new ImportRecord(digest, batches, batchesDone, vertices, storedVertices, edges, skipped, reasons, true);
    }
}
