package dev.pergola.soak.endurance;

import java.time.Duration;

/**
 * When a soak is sampled, checkpointed and killed. A <i>life</i> lasts from a child's start to its kill, and the time
 * between lives does not count. Seven days give a kill each day and a checkpoint every 30 minutes.
 */
public record Schedule(long durationMs, long lifeMs, long checkpointMs, long sampleMs) {
    private static final long LONGEST_LIFE_MS = Duration.ofDays(1).toMillis();
    private static final int CHECKPOINTS_OF_A_LIFE = 48;
    private static final int SAMPLES_OF_A_LIFE = 96;
    private static final long SHORTEST_PERIOD_MS = 1000;

    /** A restart hides a leak, so a short run spends most of its time in one life, and the rest after the recovery. */
    public static Schedule of(Duration duration) {
        long durationMs = duration.toMillis();
        long lifeMs = Math.min(LONGEST_LIFE_MS, durationMs - durationMs / 5);
        return new Schedule(
                durationMs, lifeMs, period(lifeMs, CHECKPOINTS_OF_A_LIFE), period(lifeMs, SAMPLES_OF_A_LIFE));
    }

    public int lives() {
        return (int) ((durationMs + lifeMs - 1) / lifeMs);
    }

    /** Lives count from 0. */
    long startMs(int life) {
        return life * lifeMs;
    }

    long lengthMs(int life) {
        return Math.min(lifeMs, durationMs - startMs(life));
    }

    private static long period(long lifeMs, int times) {
        return Math.min(lifeMs, Math.max(SHORTEST_PERIOD_MS, lifeMs / times));
    }
}
