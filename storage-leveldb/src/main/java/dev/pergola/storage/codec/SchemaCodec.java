package dev.pergola.storage.codec;

import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.LabelProperties;
import dev.pergola.storage.model.NameTable;
import dev.pergola.storage.model.Schema;
import dev.pergola.storage.model.SearchOptions;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** A graph's schema as one record. */
final class SchemaCodec {
    private static final int LAYOUT = 2;

    private static final int UNIQUE = 1;
    private static final int SEARCH = 2;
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
            for (int label = 0; label < schema.labels(kind).size(); label++) {
                RecordCodec.writeIds(out, schema.labelProperties(kind).propertiesOf(label));
            }
        }
        out.putNumber(schema.nextIndexId()).putNumber(schema.allIndexes().size());
        for (IndexDefinition index : schema.allIndexes()) {
            SearchOptions search = index.search();
            out.putNumber(index.id())
                    .putText(index.name())
                    .putByte(KINDS.indexOf(index.kind()))
                    .putNumber(index.label());
            RecordCodec.writeIds(out, index.properties())
                    .putByte(search != null ? SEARCH : index.unique() ? UNIQUE : 0)
                    .putByte(STATES.indexOf(index.state()));
            if (search != null) {
                ValueCodec.write(out.putText(search.type()), search.toMap());
            }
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
            List<IntList> byLabel = new ArrayList<>();
            while (byLabel.size() < schema.labels(kind).size()) {
                byLabel.add(RecordCodec.readIds(in));
            }
            schema = schema.withKindsHeld(kind, held).withLabelProperties(kind, LabelProperties.of(byLabel));
        }
        schema = schema.withoutIndex(in.getInt() - 1);
        for (int remaining = in.getCount(); remaining > 0; remaining--) {
            schema = schema.withIndex(readIndex(in));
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

    private static IndexDefinition readIndex(ByteReader in) {
        int id = in.getInt();
        String name = in.getText();
        ElementKind kind = choose(KINDS, in);
        int label = in.getInt();
        IntList properties = RecordCodec.readIds(in);
        int sort = in.getByte();
        IndexDefinition.State state = choose(STATES, in);
        SearchOptions search = sort == SEARCH
                ? SearchOptions.of(in.getText(), (Map<?, ?>) Objects.requireNonNull(ValueCodec.read(in)))
                : null;
        return new IndexDefinition(id, name, kind, label, properties, sort == UNIQUE, state, search);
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
