package dev.pergola.storage.graph;

import static java.util.Objects.requireNonNull;

import dev.pergola.storage.codec.ByteReader;
import dev.pergola.storage.codec.ByteWriter;
import dev.pergola.storage.codec.Keys;
import dev.pergola.storage.codec.ValueCodec;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import dev.pergola.storage.keyspace.KeyBatch;
import dev.pergola.storage.keyspace.KeyValue;
import dev.pergola.storage.keyspace.KeyView;
import dev.pergola.storage.value.Blob;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The markers of committed requests: {@code R 1} and the request's ID holds the marker, and {@code R 2}, the time and the
 * commit holds the key of that. Later requests delete markers that have outlived {@link #LIFETIME}.
 */
final class RequestMarkers {
    static final Duration LIFETIME = Duration.ofHours(24);

    private static final int MAX_ID_LENGTH = 256;
    private static final int LAYOUT = 1;
    private static final int BY_ID = 1;
    private static final int BY_TIME = 2;
    private static final int EXPIRIES_PER_WRITE = 1024;
    private static final long MILLIS_BETWEEN_EXPIRIES = 1000;

    /** A marker that waits for its commit. */
    @SuppressWarnings("ArrayRecordComponent")
    record Pending(byte[] key, byte[] content) {}

    private final Clock clock;
    /** Markers before this were deleted, and seeking past deleted keys is slow. */
    private byte[] oldest = byTime(0).toBytes();

    private long nextExpiryMillis;

    RequestMarkers(Clock clock) {
        this.clock = clock;
    }

    static byte[] key(String requestId) {
        if (requestId.isEmpty() || requestId.length() > MAX_ID_LENGTH) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    "A request ID has 1 to " + MAX_ID_LENGTH + " characters, and this one has " + requestId.length()
                            + ".");
        }
        return Keys.numbered(Keys.writer(), Keys.REQUEST, BY_ID)
                .putText(requestId)
                .toBytes();
    }

    static @Nullable RequestMarker find(KeyView view, byte[] key) {
        KeyValue entry = view.find(key);
        if (entry == null) {
            return null;
        }
        ByteReader in = new ByteReader(entry.value()).expectVersion(LAYOUT, "a request marker");
        long sequence = in.getNumber();
        return new RequestMarker(new Blob(in.getSized()), requireNonNull(ValueCodec.read(in)), sequence);
    }

    static Pending pending(byte[] key, Blob digest, Object outcome) {
        ByteWriter content = Keys.writer().putSized(digest.bytes());
        ValueCodec.write(content, outcome);
        return new Pending(key, content.toBytes());
    }

    void write(Pending marker, long sequence, KeyBatch batch) {
        batch.put(
                marker.key,
                Keys.writer()
                        .putByte(LAYOUT)
                        .putNumber(sequence)
                        .putBytes(marker.content)
                        .toBytes());
        batch.put(byTime(clock.millis()).putNumber(sequence).toBytes(), marker.key);
    }

    /** Adds the deletion of some old markers to a batch. Should that not be written, they go after the next open. */
    void expire(KeyView view, KeyBatch batch) {
        long now = clock.millis();
        if (now < nextExpiryMillis) {
            return;
        }
        List<KeyValue> expired =
                view.read(oldest, byTime(now - LIFETIME.toMillis()).toBytes(), EXPIRIES_PER_WRITE);
        for (KeyValue entry : expired) {
            batch.delete(entry.key());
            batch.delete(entry.value());
            oldest = entry.key();
        }
        nextExpiryMillis = expired.size() < EXPIRIES_PER_WRITE ? now + MILLIS_BETWEEN_EXPIRIES : now;
    }

    private static ByteWriter byTime(long millis) {
        return Keys.numbered(Keys.writer(), Keys.REQUEST, BY_TIME).putNumber(Math.max(0, millis));
    }
}
