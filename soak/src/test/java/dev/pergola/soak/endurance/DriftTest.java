package dev.pergola.soak.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each shape is added to 96 readings of 100 with a deviation of 1, for 200 seeds. The tolerance is 6. */
class DriftTest {
    private static final int SEEDS = 200;

    @Test
    void findsWhatKeepsRising() {
        Map.<String, DoubleUnaryOperator>of(
                        "a leak",
                        time -> 40 * time,
                        "a leak that speeds up",
                        time -> 20 * time * time,
                        "a leak that starts late",
                        time -> 100 * Math.max(0, time - 0.6),
                        "a leak in steps",
                        time -> 4 * Math.floor(8 * time),
                        "a leak behind warm-up",
                        time -> 70 * time - 300 * Math.exp(-10 * time),
                        "a leak behind the tail of a warm-up",
                        time -> 22 * time - 75 * Math.exp(-8 * time),
                        "a slowdown after a slow start",
                        time -> 40 * time + 300 * Math.exp(-20 * time),
                        "a leak under a sawtooth",
                        time -> 40 * time + 5 * (time * 20 % 1))
                .forEach((name, shape) -> assertThat(drifts(shape)).as(name).isGreaterThanOrEqualTo(SEEDS * 98 / 100));
    }

    @Test
    void passesWhatIsBounded() {
        Map.<String, DoubleUnaryOperator>of(
                        "noise",
                        time -> 0,
                        "a rise within the tolerance",
                        time -> 5 * time,
                        "a fall",
                        time -> -50 * time,
                        "warm-up",
                        time -> -90 * Math.exp(-6 * time),
                        "a cache that reaches its bound",
                        time -> 900 * Math.min(time, 0.7),
                        "one late step",
                        time -> time < 0.8 ? 0 : 100,
                        "a step in the middle of a part",
                        time -> time <= 0.625 ? 0 : 100,
                        "spikes",
                        time -> Math.round(time * 96) % 11 == 0 ? 1000 * time : 0,
                        "a sawtooth",
                        time -> 100 * (time * 2.99 % 1))
                .forEach((name, shape) -> assertThat(drifts(shape)).as(name).isZero());
    }

    @Test
    void isMostlyRightWhereNoiseCanDecide() {
        assertThat(drifts(time -> 20 * time)).as("a slow leak").isGreaterThan(SEEDS * 9 / 10);
        assertThat(drifts(time -> 900 * (1 - Math.exp(-5 * time))))
                .as("a cache that is still filling")
                .isLessThan(SEEDS / 10);
    }

    private static long drifts(DoubleUnaryOperator shape) {
        return IntStream.range(0, SEEDS)
                .mapToObj(Random::new)
                .map(random -> IntStream.rangeClosed(1, 96)
                        .mapToDouble(i -> 100 + shape.applyAsDouble(i / 96.0) + random.nextGaussian())
                        .toArray())
                .filter(readings ->
                        Drift.of(readings, new Drift.Tolerance(6, 0)).rising())
                .count();
    }
}
