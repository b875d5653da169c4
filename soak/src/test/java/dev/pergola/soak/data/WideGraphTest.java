package dev.pergola.soak.data;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WideGraphTest {
    @Test
    void givesEveryoneTheSameDegreeAndNumbersTheSameEdges(@TempDir Path folder) throws IOException {
        WideGraph graph = new WideGraph(100, 1000, 1);
        graph.write(folder);

        List<List<String>> keyed = new ArrayList<>();
        for (Dataset.Edges file : graph.edgeFiles()) {
            rows(folder.resolve(file.file())).forEach(row -> keyed.add(row.subList(0, 3)));
        }
        List<List<String>> people = rows(folder.resolve("persons.csv"));

        assertThat(people).hasSize(100).allMatch(row -> row.size() == 25);
        assertThat(keyed.stream()
                        .collect(groupingBy(row -> row.get(0), counting()))
                        .values())
                .hasSize(100)
                .containsOnly(10L);
        assertThat(rows(folder.resolve(graph.numberedEdges())))
                .map(row -> List.of(
                        people.get(Integer.parseInt(row.get(0))).get(0),
                        people.get(Integer.parseInt(row.get(1))).get(0),
                        row.get(2)))
                .isEqualTo(keyed);
    }

    private static List<List<String>> rows(Path file) throws IOException {
        return Files.readAllLines(file).stream()
                .skip(1)
                .map(line -> List.of(line.split(",", -1)))
                .toList();
    }
}
