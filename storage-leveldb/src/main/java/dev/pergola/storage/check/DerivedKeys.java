package dev.pergola.storage.check;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.IndexKeys;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.codec.RecordCodec;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.model.Direction;
import dev.pergola.storage.model.EdgeRecord;
import dev.pergola.storage.model.ElementKind;
import dev.pergola.storage.model.ElementRecord;
import dev.pergola.storage.model.IndexDefinition;
import dev.pergola.storage.model.PropertyMap;
import dev.pergola.storage.model.Schema;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which keys follow from a record, and which record a key claims to follow from. Indexes that are not ready are left out. */
public final class DerivedKeys {
    /** The families of derived keys, ascending. */
    public static final List<Byte> FAMILIES = List.of(Keys.IN, Keys.LABEL, Keys.OUT, Keys.INDEX, Keys.UNIQUE);

    private static final byte[] NO_VALUE = {};

    private final KeyView view;
    private final Schema schema;

    public DerivedKeys(KeyView view, Schema schema) {
        this.view = view;
        this.schema = schema;
    }

    /** The element in an {@code N} or {@code E} entry, or null if it is unreadable or uses unknown names. */
    public @Nullable ElementRecord decode(KeyValue entry) {
        ElementKind kind = entry.key()[0] == Keys.VERTEX ? ElementKind.VERTEX : ElementKind.EDGE;
        try {
            ElementRecord element = RecordCodec.decode(kind, Keys.numberOf(entry.key()), entry.value());
            PropertyMap properties = element.properties();
            boolean named = element.labels()
                            .intStream()
                            .allMatch(label -> label < schema.labels(kind).size())
                    && (properties.size() == 0
                            || properties.idAt(properties.size() - 1)
                                    < schema.properties().size());
            return named && Arrays.equals(entry.key(), Keys.record(kind, element.id())) ? element : null;
        } catch (RuntimeException unreadable) {
            return null;
        }
    }

    public List<KeyValue> of(ElementRecord element) {
        List<KeyValue> entries = new ArrayList<>(4);
        for (int i = 0; i < element.labels().size(); i++) {
            entries.add(new KeyValue(Keys.label(element.kind(), element.labels().getInt(i), element.id()), NO_VALUE));
        }
        if (element instanceof EdgeRecord edge) {
            entries.add(new KeyValue(Keys.adjacency(Direction.OUT, edge), NO_VALUE));
            entries.add(new KeyValue(Keys.adjacency(Direction.IN, edge), NO_VALUE));
        }
        for (IndexDefinition index : schema.indexes()) {
            boolean applies = index.state() == IndexDefinition.State.READY && index.kind() == element.kind();
            byte[] key = applies ? IndexKeys.entry(index, element) : null;
            if (key != null) {
                entries.add(new KeyValue(key, IndexKeys.owner(element.id())));
            }
        }
        return entries;
    }

    /** Whether a key is in an index that is being built or dropped. */
    public boolean isInUnreadyIndex(byte[] key) {
        IndexDefinition index = indexOf(key);
        return index != null && index.state() != IndexDefinition.State.READY;
    }

    /** Whether a stored entry follows from the record that it names. */
    public boolean isJustified(KeyValue entry) {
        byte[] recordKey = recordKeyOf(entry);
        KeyValue record = recordKey == null ? null : view.find(recordKey);
        ElementRecord element = record == null ? null : decode(record);
        return element != null && of(element).stream().anyMatch(derived -> same(derived, entry));
    }

    public static boolean same(KeyValue left, @Nullable KeyValue right) {
        return right != null && Arrays.equals(left.key(), right.key()) && Arrays.equals(left.value(), right.value());
    }

    /** The index that a key is in, if it is in one that the schema has. */
    @Nullable
    IndexDefinition indexOf(byte[] key) {
        if (key[0] == Keys.INDEX || key[0] == Keys.UNIQUE) {
            for (IndexDefinition index : schema.indexes()) {
                if (Keys.startsWith(key, IndexKeys.prefix(index))) {
                    return index;
                }
            }
        }
        return null;
    }

    private byte @Nullable [] recordKeyOf(KeyValue entry) {
        byte[] key = entry.key();
        ByteReader in = new ByteReader(key, 1);
        try {
            if (key[0] == Keys.IN || key[0] == Keys.OUT) {
                return Keys.record(ElementKind.EDGE, numberAfter(in, 3));
            } else if (key[0] == Keys.LABEL) {
                return Keys.record(Keys.kindOf(in.getByte()), numberAfter(in, 1));
            }
            IndexDefinition index = indexOf(key);
            return index == null ? null : Keys.record(index.kind(), IndexKeys.ownerOf(entry.value()));
        } catch (CodedException unreadable) {
            return null;
        }
    }

    private static long numberAfter(ByteReader in, int others) {
        for (int i = 0; i < others; i++) {
            in.getNumber();
        }
        return in.getNumber();
    }
}
