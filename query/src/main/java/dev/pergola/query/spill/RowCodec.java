package dev.pergola.query.spill;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.ValueCodec;
import dev.pergola.storage.value.Edge;
import dev.pergola.storage.value.EdgeRef;
import dev.pergola.storage.value.GraphPath;
import dev.pergola.storage.value.PathRef;
import dev.pergola.storage.value.ValueVector;
import dev.pergola.storage.value.ValueVector.Layout;
import dev.pergola.storage.value.Vertex;
import dev.pergola.storage.value.VertexRef;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values of rows as bytes. What can be stored is left to {@link ValueCodec}; this adds references to elements, and
 * writes numbers without boxing them.
 */
final class RowCodec {
    private static final int STORED = 0;
    private static final int INTEGER = 1;
    private static final int FLOAT = 2;
    private static final int VERTEX = 3;
    private static final int EDGE = 4;
    private static final int PATH = 5;
    private static final int LIST = 6;
    private static final int MAP = 7;
    private static final int WHOLE_VERTEX = 8;
    private static final int WHOLE_EDGE = 9;
    private static final int WHOLE_PATH = 10;

    private RowCodec() {}

    static void write(ByteWriter out, ValueVector column, int row) {
        switch (column.isNull(row) ? Layout.NULLS : column.layout()) {
            case INTEGERS -> out.putByte(INTEGER).putSigned(column.bits()[row]);
            case FLOATS -> out.putByte(FLOAT).putFixed(column.bits()[row], Long.BYTES);
            case VERTICES -> out.putByte(VERTEX).putNumber(column.bits()[row]);
            default -> write(out, column.get(row));
        }
    }

    static void read(ByteReader in, ValueVector into) {
        int tag = in.getByte();
        switch (tag) {
            case INTEGER -> into.appendBits(Layout.INTEGERS, in.getSigned());
            case FLOAT -> into.appendBits(Layout.FLOATS, in.getFixed(Long.BYTES));
            case VERTEX -> into.appendBits(Layout.VERTICES, in.getNumber());
            default -> into.append(read(in, tag));
        }
    }

    private static void write(ByteWriter out, @Nullable Object value) {
        if (value instanceof VertexRef vertex) {
            out.putByte(VERTEX).putNumber(vertex.id());
        } else if (value instanceof EdgeRef edge) {
            out.putByte(EDGE)
                    .putNumber(edge.id())
                    .putNumber(edge.label())
                    .putNumber(edge.source())
                    .putNumber(edge.target());
        } else if (value instanceof PathRef path) {
            out.putByte(PATH).putNumber(path.start()).putNumber(path.edges().size());
            path.edges().forEach(edge -> write(out, edge));
        } else if (value instanceof Vertex vertex) {
            write(out.putByte(WHOLE_VERTEX).putNumber(vertex.id()), vertex.labels());
            write(out, vertex.properties());
            out.putNumber(vertex.version());
        } else if (value instanceof Edge edge) {
            out.putByte(WHOLE_EDGE).putNumber(edge.id()).putText(edge.label());
            write(out.putNumber(edge.source()).putNumber(edge.target()), edge.properties());
            out.putNumber(edge.version());
        } else if (value instanceof GraphPath path) {
            write(out.putByte(WHOLE_PATH), path.vertices());
            write(out, path.edges());
        } else if (value instanceof List<?> list) {
            out.putByte(LIST).putNumber(list.size());
            list.forEach(item -> write(out, item));
        } else if (value instanceof Map<?, ?> map) {
            out.putByte(MAP).putNumber(map.size());
            map.forEach((key, item) -> write(out.putText((String) key), item));
        } else {
            ValueCodec.write(out.putByte(STORED), value);
        }
    }

    private static @Nullable Object read(ByteReader in, int tag) {
        return switch (tag) {
            case VERTEX -> new VertexRef(in.getNumber());
            case EDGE -> new EdgeRef(in.getNumber(), in.getInt(), in.getNumber(), in.getNumber());
            case PATH ->
                new PathRef(
                        in.getNumber(),
                        readList(in).stream().map(EdgeRef.class::cast).toList());
            case WHOLE_VERTEX ->
                new Vertex(in.getNumber(), readItems(in, String.class), readProperties(in), in.getNumber());
            case WHOLE_EDGE ->
                new Edge(
                        in.getNumber(),
                        in.getText(),
                        in.getNumber(),
                        in.getNumber(),
                        readProperties(in),
                        in.getNumber());
            case WHOLE_PATH -> new GraphPath(readItems(in, Vertex.class), readItems(in, Edge.class));
            case LIST -> readList(in);
            case MAP -> readMap(in);
            default -> ValueCodec.read(in);
        };
    }

    private static List<@Nullable Object> readList(ByteReader in) {
        @Nullable Object[] items = new Object[in.getCount()];
        for (int i = 0; i < items.length; i++) {
            items[i] = read(in, in.getByte());
        }
        return Collections.unmodifiableList(Arrays.asList(items));
    }

    private static Map<String, @Nullable Object> readMap(ByteReader in) {
        Map<String, @Nullable Object> entries = new LinkedHashMap<>();
        for (int left = in.getCount(); left > 0; left--) {
            entries.put(in.getText(), read(in, in.getByte()));
        }
        return Collections.unmodifiableMap(entries);
    }

    private static <T> List<T> readItems(ByteReader in, Class<T> type) {
        return ((List<?>) Objects.requireNonNull(read(in, in.getByte())))
                .stream().map(type::cast).toList();
    }

    @SuppressWarnings("unchecked") // No property is NULL.
    private static Map<String, Object> readProperties(ByteReader in) {
        return (Map<String, Object>) Objects.requireNonNull(read(in, in.getByte()));
    }
}
