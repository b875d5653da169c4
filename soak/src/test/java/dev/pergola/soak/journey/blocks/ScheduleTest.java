package dev.pergola.soak.journey.blocks;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.soak.journey.Change;
import dev.pergola.soak.journey.Tier;
import dev.pergola.soak.journey.Updates;
import dev.pergola.soak.journey.evidence.EvidenceJourney;
import dev.pergola.soak.journey.topology.TopologyJourney;
import java.time.Duration;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class ScheduleTest {
    @Test
    void largeChangesComeAfterASecondAndThenAtTheirInterval() {
        Schedule schedule = new Schedule(Duration.ofMinutes(30));

        assertThat(LongStream.rangeClosed(1, 40_000).filter(schedule::isLarge).mapToObj(schedule::due))
                .containsExactly(Duration.ofSeconds(1), Duration.ofSeconds(1_801), Duration.ofSeconds(3_601));
    }

    @Test
    void theWritersKeepTheirRates() {
        assertThat(mutationsInTwoMinutes(new TopologyJourney().updates(Tier.GATE)))
                .isEqualTo(120 * 100 + 2 * 1_000);
        assertThat(mutationsInTwoMinutes(new EvidenceJourney().updates(Tier.GATE)))
                .isEqualTo(120 * 200 + 10_000);
    }

    private static int mutationsInTwoMinutes(Updates updates) {
        return LongStream.iterate(1, number -> number + 1)
                .mapToObj(updates::change)
                .takeWhile(change -> change.due().compareTo(Duration.ofMinutes(2)) <= 0)
                .mapToInt(Change::mutations)
                .sum();
    }
}
