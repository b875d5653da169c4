package dev.pergola.soak.bench;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.pergola.soak.figure.Percentiles;
import java.io.IOException;
import java.nio.file.Path;

/**
 * One engine's result for one row.
 *
 * @param checksum of every answer, or 0 where a row has none
 * @param bytes on disk after an import, else 0
 */
record Measurement(long p50Nanos, long p95Nanos, long p99Nanos, long checksum, long bytes) {
    static Measurement once(long nanos, long bytes) {
        return new Measurement(nanos, nanos, nanos, 0, bytes);
    }

    static Measurement ofRound(long[] nanos, long checksum) {
        Percentiles times = Percentiles.of(nanos);
        return new Measurement(times.p50(), times.p95(), times.p99(), checksum, 0);
    }

    /** The worse of each percentile, and a checksum of both. */
    Measurement worst(Measurement next) {
        return new Measurement(
                Math.max(p50Nanos, next.p50Nanos),
                Math.max(p95Nanos, next.p95Nanos),
                Math.max(p99Nanos, next.p99Nanos),
                31 * checksum + next.checksum,
                bytes);
    }

    Measurement withChecksumOf(long more) {
        return new Measurement(p50Nanos, p95Nanos, p99Nanos, 31 * checksum + more, bytes);
    }

    static Path fileIn(Path folder, Workload workload) {
        return folder.resolve(workload + ".json");
    }

    /** What a row timed beside writes is compared with: the same process, with no writes. */
    static Path idleFileIn(Path folder, Workload workload) {
        return folder.resolve(workload + "-idle.json");
    }

    static Measurement read(Path file) throws IOException {
        return new ObjectMapper().readValue(file.toFile(), Measurement.class);
    }

    void write(Path file) throws IOException {
        new ObjectMapper().writeValue(file.toFile(), this);
    }
}
