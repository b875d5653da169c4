package dev.pergola.storage.keyspace;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An unchanging view of a keyspace. Thread-safe: each call holds the view for one bounded run. */
public interface KeyView extends AutoCloseable {
    @Nullable
    KeyValue find(byte[] key);

    /**
     * The first entries in {@code [from, until)}: at most {@code limit}, and fewer once they hold about a megabyte.
     * Empty only if there are none.
     */
    List<KeyValue> read(byte[] from, byte[] until, int limit);

    @Override
    void close();

    /** Every entry whose key starts with this byte, which is not the greatest. */
    default Iterable<KeyValue> family(byte first) {
        return scan(new byte[] {first}, new byte[] {(byte) (first + 1)});
    }

    /** Every entry, given that no key starts with sixteen bytes of {@code FF}. */
    default Iterable<KeyValue> all() {
        byte[] end = new byte[16];
        Arrays.fill(end, (byte) -1);
        return scan(new byte[0], end);
    }

    /** Every entry in {@code [from, until)}, fetched a run at a time. */
    default Iterable<KeyValue> scan(byte[] from, byte[] until) {
        return () -> new KeyScan(this, from, until);
    }
}
