package dev.pergola.storage.folder;

import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys of a keyspace that start with one byte, seen without it. */
record PrefixedKeyspace(Keyspace whole, byte prefix) implements Keyspace {
    @Override
    public void write(KeyBatch batch) {
        KeyBatch prefixed = new KeyBatch();
        for (int i = 0; i < batch.size(); i++) {
            byte[] value = batch.value(i);
            if (value == null) {
                prefixed.delete(withPrefix(batch.key(i)));
            } else {
                prefixed.put(withPrefix(batch.key(i)), value);
            }
        }
        whole.write(prefixed);
    }

    @Override
    public KeyView view() {
        KeyView view = whole.view();
        return new KeyView() {
            @Override
            public @Nullable KeyValue find(byte[] key) {
                KeyValue found = view.find(withPrefix(key));
                return found == null ? null : withoutPrefix(found);
            }

            @Override
            public List<KeyValue> read(byte[] from, byte[] until, int limit) {
                return view.read(withPrefix(from), withPrefix(until), limit).stream()
                        .map(PrefixedKeyspace::withoutPrefix)
                        .toList();
            }

            @Override
            public void close() {
                view.close();
            }
        };
    }

    @Override
    public void checkpoint() {
        whole.checkpoint();
    }

    @Override
    public void compact() {
        whole.compact();
    }

    @Override
    public void verifyFiles() {
        whole.verifyFiles();
    }

    /** The whole keyspace's owner closes it. */
    @Override
    public void close() {}

    private byte[] withPrefix(byte[] key) {
        byte[] prefixed = new byte[key.length + 1];
        prefixed[0] = prefix;
        System.arraycopy(key, 0, prefixed, 1, key.length);
        return prefixed;
    }

    private static KeyValue withoutPrefix(KeyValue entry) {
        return new KeyValue(Arrays.copyOfRange(entry.key(), 1, entry.key().length), entry.value());
    }
}
