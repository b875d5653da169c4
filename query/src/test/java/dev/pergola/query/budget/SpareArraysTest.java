package dev.pergola.query.budget;

import static dev.pergola.query.budget.SpareArrays.LEAST_LENGTH;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class SpareArraysTest {
    private final SpareArrays spares = new SpareArrays(2L * Long.BYTES * LEAST_LENGTH);

    @Test
    void aReusedArrayShowsNothingOfItsLastUse() {
        long[] longs = new long[LEAST_LENGTH];
        int[] ints = new int[LEAST_LENGTH];
        Arrays.fill(longs, 7);
        Arrays.fill(ints, 7);
        spares.resize(longs, 0);
        spares.resize(ints, 0);

        assertThat(spares.resize(new long[] {1, 2}, LEAST_LENGTH))
                .isSameAs(longs)
                .isEqualTo(Arrays.copyOf(new long[] {1, 2}, LEAST_LENGTH));
        assertThat(spares.resize(new int[] {3}, LEAST_LENGTH))
                .isSameAs(ints)
                .isEqualTo(Arrays.copyOf(new int[] {3}, LEAST_LENGTH));
    }

    @Test
    void eachIsLentOnceAndTheOldestGoesWhenThereAreTooMany() {
        long[][] given = new long[3][LEAST_LENGTH];
        for (long[] array : given) {
            spares.resize(array, 0);
        }

        assertThat(spares.resize(new long[0], LEAST_LENGTH)).isSameAs(given[2]);
        assertThat(spares.resize(new long[0], LEAST_LENGTH)).isSameAs(given[1]);
        assertThat(spares.resize(new long[0], LEAST_LENGTH))
                .isNotSameAs(given[0])
                .isNotSameAs(given[1]);
    }

    @Test
    void nearLengthsRoundToOne() {
        assertThat(SpareArrays.roundUp(10_000_000))
                .isEqualTo(SpareArrays.roundUp(10_001_000))
                .isBetween(10_001_000L, 10_300_000L);
        assertThat(SpareArrays.roundUp(1000)).isEqualTo(1000);
    }
}
