package dev.pergola.storage.graph;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.VertexRecord;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.Arrays;
import java.util.List;

/**
 * Turns the numbers in staged batches into the graph's. They differ if other writes added names or vertices while the
 * input was being checked.
 *
 * @param firstNewVertex in a batch, lower vertex IDs are those of stored vertices
 * @param shift what to add to the others
 */
record ImportNumbering(IntList vertexLabels, IntList edgeLabels, IntList properties, long firstNewVertex, long shift) {
    private static final int LAYOUT = 1;

    static ImportNumbering between(Schema staged, Schema graph, long firstNewVertex, long firstReserved) {
        return new ImportNumbering(
                idsOf(staged.labels(ElementKind.VERTEX), graph.labels(ElementKind.VERTEX)),
                idsOf(staged.labels(ElementKind.EDGE), graph.labels(ElementKind.EDGE)),
                idsOf(staged.properties(), graph.properties()),
                firstNewVertex,
                firstReserved - firstNewVertex);
    }

    static ImportNumbering decode(byte[] stored) {
        ByteReader in = new ByteReader(stored).expectVersion(LAYOUT, "the numbering of an import");
        return new ImportNumbering(
                RecordCodec.readIds(in),
                RecordCodec.readIds(in),
                RecordCodec.readIds(in),
                in.getNumber(),
                in.getSigned());
    }

    byte[] encode() {
        ByteWriter out = Keys.writer().putByte(LAYOUT);
        List.of(vertexLabels, edgeLabels, properties).forEach(ids -> RecordCodec.writeIds(out, ids));
        return out.putNumber(firstNewVertex).putSigned(shift).toBytes();
    }

    boolean isNew(long stagedVertex) {
        return stagedVertex >= firstNewVertex;
    }

    VertexRecord of(VertexRecord staged) {
        IntList labels =
                IntList.of(staged.labels().intStream().map(vertexLabels::getInt).toArray());
        return new VertexRecord(vertex(staged.id()), staged.version(), labels, of(staged.properties()));
    }

    EdgeRecord of(EdgeRecord staged) {
        return new EdgeRecord(
                staged.id(),
                staged.version(),
                edgeLabels.getInt(staged.label()),
                vertex(staged.source()),
                vertex(staged.target()),
                of(staged.properties()));
    }

    private long vertex(long staged) {
        return isNew(staged) ? staged + shift : staged;
    }

    private PropertyMap of(PropertyMap staged) {
        int[] ids = new int[staged.size()];
        Object[] values = new Object[ids.length];
        Arrays.setAll(ids, i -> properties.getInt(staged.idAt(i)));
        Arrays.setAll(values, staged::valueAt);
        return PropertyMap.of(ids, values);
    }

    private static IntList idsOf(NameTable staged, NameTable graph) {
        return IntList.of(
                staged.names().stream().mapToInt(name -> graph.find(name, true)).toArray());
    }
}
