package dev.pergola.storage.codec;

import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.ElementCounts;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.GraphHeader;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.model.Schema;
import org.jspecify.annotations.Nullable;

/** A graph's header as {@code M} and {@code S} keys. */
public final class HeaderCodec {
    private static final int LAYOUT = 1;
    private static final byte[] POSITION = Keys.numbered(Keys.METADATA, 1);
    private static final byte[] SCHEMA = Keys.numbered(Keys.METADATA, 2);

    private HeaderCodec() {}

    /** Puts, in ascending order, the keys that differ from an earlier header, or all of them if there is none. */
    @SuppressWarnings("ReferenceEquality") // Schemas and counts are replaced whenever they change.
    public static void write(@Nullable GraphHeader before, GraphHeader after, KeyBatch batch) {
        batch.put(POSITION, encodePosition(after));
        if (before == null || before.schema() != after.schema()) {
            batch.put(SCHEMA, SchemaCodec.encode(after.schema()));
        }
        for (ElementKind kind : ElementKind.values()) {
            ElementCounts old = before == null ? ElementCounts.NONE : before.counts(kind);
            ElementCounts counts = after.counts(kind);
            int labels = old == counts ? 0 : after.schema().labels(kind).size();
            for (int label = 0; label < labels; label++) {
                if (counts.withLabel(label) != old.withLabel(label)) {
                    batch.put(
                            Keys.labelCount(kind, label),
                            Keys.writer().putNumber(counts.withLabel(label)).toBytes());
                }
            }
        }
    }

    /** Null for a keyspace that was never written. */
    public static @Nullable GraphHeader read(KeyView view) {
        KeyValue position = view.find(POSITION);
        KeyValue schemaEntry = view.find(SCHEMA);
        if (position == null || schemaEntry == null) {
            if (!view.read(new byte[] {Keys.PAGE}, new byte[] {Keys.UNIQUE + 1}, 1)
                    .isEmpty()) {
                throw ByteReader.damaged("a graph has data but no header");
            }
            return null;
        }
        Schema schema = SchemaCodec.decode(schemaEntry.value());
        ByteReader in = new ByteReader(position.value()).expectVersion(LAYOUT, "a graph header");
        return new GraphHeader(
                new PageGeometry(in.getInt(), in.getInt(), in.getInt()),
                schema,
                in.getNumber(),
                in.getNumber(),
                in.getNumber(),
                readCounts(view, schema, ElementKind.VERTEX, in.getNumber()),
                readCounts(view, schema, ElementKind.EDGE, in.getNumber()));
    }

    private static byte[] encodePosition(GraphHeader header) {
        return new ByteWriter(40)
                .putByte(LAYOUT)
                .putNumber(header.geometry().vertices())
                .putNumber(header.geometry().edges())
                .putNumber(header.geometry().indexEntries())
                .putNumber(header.sequence())
                .putNumber(header.nextVertexId())
                .putNumber(header.nextEdgeId())
                .putNumber(header.vertices().total())
                .putNumber(header.edges().total())
                .toBytes();
    }

    private static ElementCounts readCounts(KeyView view, Schema schema, ElementKind kind, long total) {
        long[] byLabel = new long[schema.labels(kind).size()];
        for (int label = 0; label < byLabel.length; label++) {
            KeyValue count = view.find(Keys.labelCount(kind, label));
            byLabel[label] = count == null ? 0 : new ByteReader(count.value()).getNumber();
        }
        return new ElementCounts(total, byLabel);
    }
}
