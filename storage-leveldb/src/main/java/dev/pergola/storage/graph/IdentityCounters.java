package dev.pergola.storage.graph;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * How many values each identity column has given out. Transactions draw without conflicting, and each that commits
 * stores the counter as it then stands, so no stored value is given out again. Thread-safe.
 */
final class IdentityCounters {
    private final Map<Integer, AtomicLong> counters = new ConcurrentHashMap<>();

    /** The view is that of any snapshot which has the counter's column. */
    AtomicLong of(int counter, KeyView view) {
        return counters.computeIfAbsent(counter, absent -> {
            KeyValue stored = view.find(Keys.identityCounter(counter));
            return new AtomicLong(stored == null ? 0 : new ByteReader(stored.value()).getNumber());
        });
    }

    static void write(Map<Integer, AtomicLong> drawn, KeyBatch batch) {
        drawn.forEach((counter, count) -> batch.put(
                Keys.identityCounter(counter),
                Keys.writer().putNumber(count.get()).toBytes()));
    }
}
