package dev.pergola.soak.endurance;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.pergola.soak.figure.Percentiles;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.Arrays;
import java.util.zip.DataFormatException;
import org.HdrHistogram.Histogram;

/** Any number of times, each to within 1%, in about a kilobyte. In JSON it is a compressed HdrHistogram of nanoseconds. */
public final class Latencies {
    static final int DIGITS = 2;
    static final Latencies NONE = new Latencies(new Histogram(DIGITS));

    private static final long LONGEST_NANOS = Duration.ofDays(1).toNanos();

    private final Histogram nanos;

    /** Takes the histogram over. */
    Latencies(Histogram nanos) {
        this.nanos = nanos;
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    static Latencies decode(byte[] encoded) throws DataFormatException {
        // A recorder's histogram that has grown can state a range too small for its counts. The copy is compact again.
        return NONE.plus(
                new Latencies(Histogram.decodeFromCompressedByteBuffer(ByteBuffer.wrap(encoded), LONGEST_NANOS)));
    }

    @JsonValue
    byte[] encode() {
        ByteBuffer buffer = ByteBuffer.allocate(nanos.getNeededByteBufferCapacity());
        return Arrays.copyOf(buffer.array(), nanos.encodeIntoCompressedByteBuffer(buffer));
    }

    public long count() {
        return nanos.getTotalCount();
    }

    /** In nanoseconds, rounded up. */
    public Percentiles percentiles() {
        return new Percentiles(
                nanos.getValueAtPercentile(50),
                nanos.getValueAtPercentile(95),
                nanos.getValueAtPercentile(99),
                nanos.getValueAtPercentile(100));
    }

    Latencies plus(Latencies more) {
        Histogram sum = new Histogram(DIGITS);
        sum.add(nanos);
        sum.add(more.nanos);
        return new Latencies(sum);
    }
}
