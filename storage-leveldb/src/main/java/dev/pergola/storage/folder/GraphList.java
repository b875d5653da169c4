package dev.pergola.storage.folder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.keyspace.Keyspace;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** The list of graphs in the system keyspace: {@code G}, then the name in UTF-8, maps to a generation's number. */
final class GraphList {
    static final byte PREFIX = 'G';

    /** The last generation before the last drop, so that no number is used twice. */
    private static final byte[] HIGH_WATER = {'H'};

    private GraphList() {}

    static Map<String, Long> read(Keyspace system) {
        Map<String, Long> graphs = new HashMap<>();
        try (KeyView view = system.view()) {
            for (KeyValue entry : view.scan(new byte[] {PREFIX}, new byte[] {PREFIX + 1})) {
                graphs.put(
                        new String(entry.key(), 1, entry.key().length - 1, UTF_8),
                        ByteBuffer.wrap(entry.value()).getLong());
            }
        }
        return graphs;
    }

    static void put(Keyspace system, String graph, long generation) {
        KeyBatch batch = new KeyBatch();
        batch.put(key(graph), value(generation));
        system.write(batch);
    }

    static long highWater(Keyspace system) {
        try (KeyView view = system.view()) {
            KeyValue stored = view.find(HIGH_WATER);
            return stored == null ? 0 : ByteBuffer.wrap(stored.value()).getLong();
        }
    }

    static void remove(Keyspace system, String graph, long lastGeneration) {
        KeyBatch batch = new KeyBatch();
        batch.put(HIGH_WATER, value(lastGeneration));
        batch.delete(key(graph));
        system.write(batch);
    }

    static byte[] value(long generation) {
        return ByteBuffer.allocate(Long.BYTES).putLong(generation).array();
    }

    static byte[] key(String graph) {
        byte[] name = graph.getBytes(UTF_8);
        return ByteBuffer.allocate(1 + name.length).put(PREFIX).put(name).array();
    }
}
