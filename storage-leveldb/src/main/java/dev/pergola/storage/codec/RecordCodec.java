package dev.pergola.storage.codec;

import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.VertexRecord;
import it.unimi.dsi.fastutil.ints.IntList;
import org.jspecify.annotations.Nullable;

/** The values under {@code N} and {@code E} keys: layout, version, labels or label and ends, then properties. */
public final class RecordCodec {
    public static final int MAX_RECORD_BYTES = 16 << 20;

    private static final int LAYOUT = 1;

    private RecordCodec() {}

    /** Throws {@code limit_exceeded} past {@link #MAX_RECORD_BYTES}. */
    public static byte[] encode(ElementRecord record) {
        ByteWriter out = new ByteWriter(48);
        if (record instanceof EdgeRecord edge) {
            startEdge(out, edge.version(), edge.label(), edge.source(), edge.target());
        } else {
            startVertex(out, record.version(), ((VertexRecord) record).labels());
        }
        writeProperties(out, record.properties());
        checkSize(out.length());
        return out.toBytes();
    }

    /** Resets the writer, and writes all of a vertex's record that precedes {@link #writeProperties}. */
    public static ByteWriter startVertex(ByteWriter out, long version, IntList labels) {
        return writeIds(out.reset().putByte(LAYOUT).putNumber(version), labels);
    }

    /** Resets the writer, and writes all of an edge's record that precedes {@link #writeProperties}. */
    public static ByteWriter startEdge(ByteWriter out, long version, int label, long source, long target) {
        return out.reset()
                .putByte(LAYOUT)
                .putNumber(version)
                .putNumber(label)
                .putNumber(source)
                .putNumber(target);
    }

    public static void writeProperties(ByteWriter out, PropertyMap properties) {
        out.putNumber(properties.size());
        for (int i = 0; i < properties.size(); i++) {
            ValueCodec.write(out.putNumber(properties.idAt(i)), properties.valueAt(i));
        }
    }

    public static void checkSize(long bytes) {
        if (bytes > MAX_RECORD_BYTES) {
            throw new CodedException(
                    ErrorCode.LIMIT_EXCEEDED,
                    "An element of " + bytes + " bytes is past the limit of 16 MiB for one record."
                            + " Split its properties over several elements.");
        }
    }

    public static ElementRecord decode(ElementKind kind, long id, byte[] bytes) {
        ByteReader in = new ByteReader(bytes).expectVersion(LAYOUT, "a record");
        long version = in.getNumber();
        ElementRecord record = kind == ElementKind.VERTEX
                ? new VertexRecord(id, version, readIds(in), readProperties(in))
                : new EdgeRecord(id, version, in.getInt(), in.getNumber(), in.getNumber(), readProperties(in));
        if (!in.atEnd()) {
            throw ByteReader.damaged("a record has bytes after its end");
        }
        return record;
    }

    public static PropertyMap readProperties(ByteReader in) {
        int[] ids = new int[in.getCount()];
        @Nullable Object[] values = new Object[ids.length];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = in.getInt();
            values[i] = ValueCodec.read(in);
        }
        return ids.length == 0 ? PropertyMap.EMPTY : PropertyMap.of(ids, values);
    }

    /** A counted list of label or property IDs. */
    public static ByteWriter writeIds(ByteWriter out, IntList ids) {
        out.putNumber(ids.size());
        for (int i = 0; i < ids.size(); i++) {
            out.putNumber(ids.getInt(i));
        }
        return out;
    }

    public static IntList readIds(ByteReader in) {
        int[] ids = new int[in.getCount()];
        for (int i = 0; i < ids.length; i++) {
            ids[i] = in.getInt();
        }
        return IntList.of(ids);
    }
}
