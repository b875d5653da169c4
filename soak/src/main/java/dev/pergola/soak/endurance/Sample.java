package dev.pergola.soak.endurance;

import java.util.Map;

/**
 * One interval of a soak.
 *
 * @param second when it ended, from the start of the run
 * @param latencies by query, and under {@link #WRITER} from when each change was due until it was durable
 * @param snapshotChecks how often the readers asserted an invariant
 * @param cpuSeconds what the whole process used
 * @param behindSeconds for how long the writer's next change had been due at the end, if it was
 */
public record Sample(
        int life,
        double second,
        Map<String, Latencies> latencies,
        long snapshotChecks,
        double cpuSeconds,
        double behindSeconds,
        Holdings holdings) {
    public static final String WRITER = "writer";

    public Latencies of(String series) {
        return latencies.getOrDefault(series, Latencies.NONE);
    }

    long reads() {
        return latencies.values().stream().mapToLong(Latencies::count).sum()
                - of(WRITER).count();
    }
}
