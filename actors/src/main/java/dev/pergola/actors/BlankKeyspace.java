package dev.pergola.actors;

import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** No keys, for ever. It lets a database without graphs answer queries without creating one. */
final class BlankKeyspace implements Keyspace, KeyView {
    @Override
    public void write(KeyBatch batch) {
        throw new IllegalStateException("the blank graph is never written");
    }

    @Override
    public KeyView view() {
        return this;
    }

    @Override
    public @Nullable KeyValue find(byte[] key) {
        return null;
    }

    @Override
    public List<KeyValue> read(byte[] from, byte[] until, int limit) {
        return List.of();
    }

    @Override
    public void checkpoint() {}

    @Override
    public void compact() {}

    @Override
    public void verifyFiles() {}

    @Override
    public void close() {}
}
