package dev.pergola.query.algorithm.staged;

import dev.pergola.storage.access.GraphReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.ValueCodec;
import dev.pergola.storage.model.Schema;
import it.unimi.dsi.fastutil.HashCommon;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Hashes some properties of a vertex to 64 bits, to tell later whether anyone has changed them. Serves one thread. */
public final class Fingerprints {
    private final int[] properties;
    private final ByteWriter bytes = new ByteWriter(64);

    public Fingerprints(Schema schema, List<String> names) {
        this.properties = names.stream()
                .mapToInt(name -> schema.properties().find(name, false))
                .toArray();
    }

    /** The function gives the vertex's value of a property. */
    public long of(IntFunction<@Nullable Object> values) {
        bytes.reset();
        for (int property : properties) {
            ValueCodec.write(bytes, property < 0 ? null : values.apply(property));
        }
        long hash = bytes.length();
        for (int i = 0; i < bytes.length(); i++) {
            hash = HashCommon.murmurHash3(hash + bytes.array()[i]);
        }
        return hash;
    }

    long of(GraphReader graph, long vertex) {
        return of(property -> graph.vertexProperty(vertex, property));
    }
}
