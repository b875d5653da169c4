package dev.pergola.soak.journey;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.soak.journey.Adjacency.Way;
import java.util.random.RandomGenerator;
import org.junit.jupiter.api.Test;

class AdjacencyTest {
    private static final int VERTICES = 40;

    @Test
    void findsFromBothEndsTheDistancesThatOneEndGives() {
        RandomGenerator random = Draws.of("adjacency", 0);
        Adjacency graph = new Adjacency();
        for (int edge = 0; edge < 2 * VERTICES; edge++) {
            graph.add(random.nextInt(VERTICES), random.nextInt(VERTICES));
        }
        graph.remove(5);
        for (Way way : Way.values()) {
            for (int from = 0; from < VERTICES; from++) {
                var reached = graph.reach(from, way, 4, edge -> edge % 7 > 0);
                for (int to = 0; to < VERTICES; to++) {
                    assertThat(graph.distance(from, to, way, 4, edge -> edge % 7 > 0))
                            .as("%s from %d to %d", way, from, to)
                            .isEqualTo(reached.getOrDefault(to, Adjacency.OUT_OF_REACH));
                }
            }
        }
    }
}
