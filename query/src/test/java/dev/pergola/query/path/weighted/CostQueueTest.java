package dev.pergola.query.path.weighted;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CostQueueTest {
    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void givesCostsInTheOrderOfABinaryHeapAcrossResetsAndTheTurnToFloats(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        Costs costs = new Costs();
        CostQueue queue = new CostQueue(costs);
        for (int round = 0; round < 50; round++) {
            costs.reset();
            PriorityQueue<Double> expected = new PriorityQueue<>();
            List<Double> costOfItem = new ArrayList<>();
            long bound = 1L << random.nextInt(1, 50);
            for (int step = 0; step < 400; step++) {
                assertThat(queue.size()).isEqualTo(expected.size());
                if (expected.isEmpty() || random.nextInt(5) < 3) {
                    Number cost = random.nextLong(bound);
                    if (random.nextInt(200) == 0) {
                        cost = random.nextDouble((double) bound);
                    }
                    queue.add(costs.encode(cost), costOfItem.size());
                    costOfItem.add(cost.doubleValue());
                    expected.add(cost.doubleValue());
                } else {
                    assertThat(costs.decode(queue.firstCost()).doubleValue()).isEqualTo(expected.peek());
                    assertThat(costOfItem.get(queue.removeFirst())).isEqualTo(expected.remove());
                }
            }
        }
    }
}
