package dev.pergola.soak.journey.social;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.soak.journey.Change;
import dev.pergola.soak.journey.Link;
import dev.pergola.soak.journey.Tier;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class NetworkTest {
    @Test
    void hasTheStatedSupernodeAndLabelsAtTheLargestTier() {
        Network network = new Network(Tier.GATE);
        int supernode = network.supernode();
        int degree = 0;
        int others = 0;
        for (int id = 0; id < 10_000_000; id++) {
            Link link = network.link(id);
            degree += link.source() == supernode && link.label().equals("KNOWS") ? 1 : 0;
            others += link.label().equals("BLOCKS") ? 1 : 0;
        }
        assertThat(degree).isBetween(100_000, 110_000);
        assertThat(others).isEqualTo(500_000);
    }

    @Test
    void keepsTheVillageApartAndTheSameAtEveryTier() {
        for (int id = 0; id < 2 * Network.VILLAGE_LINKS; id++) {
            Link link = new Network(Tier.GATE).link(id);
            boolean inVillage = id < Network.VILLAGE_LINKS;
            assertThat(link.source() < Network.VILLAGERS).isEqualTo(inVillage);
            assertThat(link.target() < Network.VILLAGERS).isEqualTo(inVillage);
            assertThat(link.equals(new Network(Tier.QUICK).link(id))).isEqualTo(inVillage);
        }
    }

    @Test
    void writesFiveBatchesOfAHundredEachSecond() {
        Change change = new SocialJourney().updates(Tier.GATE).change(6);
        assertThat(change.due()).isEqualTo(Duration.ofSeconds(1));
        assertThat(List.of("created", "deleted", "raised"))
                .extracting(name -> ((List<?>) change.parameters().get(name)).size())
                .containsExactly(45, 45, 10);
    }
}
