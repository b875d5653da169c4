package dev.pergola.storage.codec;

import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import java.util.ArrayList;
import java.util.List;

/** A graph's schema as one record. */
final class SchemaCodec {
    private static final int LAYOUT = 1;
    private static final List<ElementKind> KINDS = List.of(ElementKind.VERTEX, ElementKind.EDGE);
    private static final List<IndexDefinition.State> STATES =
            List.of(IndexDefinition.State.FILLING, IndexDefinition.State.READY, IndexDefinition.State.DROPPING);

    private SchemaCodec() {}

    static byte[] encode(Schema schema) {
        ByteWriter out = new ByteWriter(256).putByte(LAYOUT);
        writeNames(out, schema.properties());
        for (ElementKind kind : KINDS) {
            writeNames(out, schema.labels(kind));
            for (int property = 0; property < schema.properties().size(); property++) {
                out.putNumber(schema.kindsHeld(kind, property));
            }
        }
        out.putNumber(schema.nextIndexId()).putNumber(schema.indexes().size());
        for (IndexDefinition index : schema.indexes()) {
            out.putNumber(index.id())
                    .putText(index.name())
                    .putByte(KINDS.indexOf(index.kind()))
                    .putNumber(index.label());
            RecordCodec.writeIds(out, index.properties())
                    .putByte(index.unique() ? 1 : 0)
                    .putByte(STATES.indexOf(index.state()));
        }
        if (schema.hasCatalog()) {
            CatalogCodec.write(out, schema.catalog());
        }
        return out.toBytes();
    }

    static Schema decode(byte[] bytes) {
        ByteReader in = new ByteReader(bytes).expectVersion(LAYOUT, "a schema");
        Schema schema = Schema.empty().withProperties(readNames(in));
        for (ElementKind kind : KINDS) {
            schema = schema.withLabels(kind, readNames(in));
            int[] held = new int[schema.properties().size()];
            for (int property = 0; property < held.length; property++) {
                held[property] = in.getInt();
            }
            schema = schema.withKindsHeld(kind, held);
        }
        schema = schema.withoutIndex(in.getInt() - 1);
        for (int remaining = in.getCount(); remaining > 0; remaining--) {
            schema = schema.withIndex(new IndexDefinition(
                    in.getInt(),
                    in.getText(),
                    choose(KINDS, in),
                    in.getInt(),
                    RecordCodec.readIds(in),
                    in.getByte() != 0,
                    choose(STATES, in)));
        }
        return in.atEnd() ? schema : schema.withCatalog(CatalogCodec.read(in));
    }

    static <T> T choose(List<T> choices, ByteReader in) {
        int chosen = in.getByte();
        if (chosen >= choices.size()) {
            throw ByteReader.damaged("a definition cannot be read");
        }
        return choices.get(chosen);
    }

    private static void writeNames(ByteWriter out, NameTable table) {
        out.putNumber(table.size());
        table.names().forEach(out::putText);
    }

    private static List<String> readNames(ByteReader in) {
        List<String> names = new ArrayList<>();
        for (int remaining = in.getCount(); remaining > 0; remaining--) {
            names.add(in.getText());
        }
        return names;
    }
}
