package dev.pergola.soak.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DatasetTest {
    static Stream<Dataset> datasets() {
        return Stream.of(
                new SocialGraph(50, 300, -7), new WideGraph(50, 300, 7), new ForumGraph(20, 7), new GridGraph(5, 7));
    }

    @ParameterizedTest
    @MethodSource("datasets")
    void writesTheEdgesThatItCountsBetweenItsOwnVertices(Dataset dataset, @TempDir Path folder) throws IOException {
        long counted = Dataset.named(dataset.name()).write(folder);

        long written = 0;
        for (Dataset.Edges file : dataset.edgeFiles()) {
            assertThat(column(folder, file.source().file(), 0).containsAll(column(folder, file.file(), 0)))
                    .isTrue();
            assertThat(column(folder, file.target().file(), 0).containsAll(column(folder, file.file(), 1)))
                    .isTrue();
            written += Files.readAllLines(folder.resolve(file.file())).size() - 1;
        }
        assertThat(written).isPositive().isEqualTo(counted);
        assertThat(Dataset.named(dataset.name())).isEqualTo(dataset);
    }

    private static Set<String> column(Path folder, String file, int position) throws IOException {
        List<String> lines = Files.readAllLines(folder.resolve(file));
        return lines.stream().skip(1).map(line -> line.split(",", -1)[position]).collect(Collectors.toSet());
    }
}
