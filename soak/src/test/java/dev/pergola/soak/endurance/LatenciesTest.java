package dev.pergola.soak.endurance;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Base64;
import java.util.zip.DataFormatException;
import org.junit.jupiter.api.Test;

class LatenciesTest {
    /** From a soak whose readers were held up. */
    private static final String PAST_ITS_RANGE =
            "HISTFAAAAJx4nC2OPQ7CMAyF3S9uqypCEUJVxc/GGZgYmDgFJ+AeLIyIgzAxcCtuEJ5VEus9+z07zu72XJnZx+bDn5uAvtZ6+s7CfcPgBg7mGMpb5Z0i0SPDe0+z4a5IeMjWSZPEoK4Y7LJECsmL7EUUS96NshR0ZssLHojXtBq7CLOYg6t7H8tMUCSpLrGl6LaMPupPo5onjsKsB678AHCtDlU=";

    @Test
    void readsAHistogramWhoseCountsLiePastTheRangeThatItStates() throws DataFormatException {
        assertThat(Latencies.decode(Base64.getDecoder().decode(PAST_ITS_RANGE))
                        .percentiles()
                        .max())
                .isGreaterThan(130_000_000);
    }
}
