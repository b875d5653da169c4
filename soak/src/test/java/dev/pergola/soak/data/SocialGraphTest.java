package dev.pergola.soak.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SocialGraphTest {
    @TempDir
    Path folder;

    @Test
    void hasAHeavyTailASupernodeLoopsAndParallelEdges() throws IOException {
        List<String[]> edges =
                knows(1).stream().skip(1).map(line -> line.split(",")).toList();
        int[] outDegrees = new int[10_000];
        edges.forEach(edge -> outDegrees[Integer.parseInt(edge[0])]++);
        Arrays.sort(outDegrees);

        assertThat(edges).hasSize(100_000);
        assertThat(outDegrees).contains(1000);
        assertThat(outDegrees[5000]).isBetween(5, 9);
        // With exponent 3, a degree of 50 or more is about one in a hundred; among uniform edges there would be none.
        assertThat(outDegrees[9900]).isBetween(40, 60);
        assertThat(edges).anyMatch(edge -> edge[0].equals(edge[1]));
        assertThat(edges.stream()
                        .map(edge -> edge[0] + " " + edge[1])
                        .distinct()
                        .count())
                .isLessThan(edges.size());
    }

    @Test
    void dependsOnItsSeedAlone() throws IOException {
        assertThat(knows(1).equals(knows(1))).isTrue();
        assertThat(knows(1).equals(knows(2))).isFalse();
    }

    private List<String> knows(long seed) throws IOException {
        Path file = folder.resolve("knows.csv");
        new SocialGraph(10_000, 100_000, seed).writeKnows(file);
        return Files.readAllLines(file);
    }
}
