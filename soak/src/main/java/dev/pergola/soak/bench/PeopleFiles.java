package dev.pergola.soak.bench;

import dev.pergola.soak.data.Dataset;
import dev.pergola.soak.data.PeopleGraph;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * A graph's generated files.
 *
 * @param arguments as {@code pergola import} takes them
 * @param sum the answer to {@link Statement#SUM}, taken from the files alone
 */
record PeopleFiles(Path folder, List<String> arguments, long sum) {
    /** Generates them if they are missing. */
    static PeopleFiles of(PeopleGraph graph, Path directory) throws IOException {
        Path folder = directory.toAbsolutePath().resolve(graph.name());
        graph.writeOnce(folder);
        Path people = folder.resolve(graph.vertexFiles().get(0).file());
        List<String> arguments = new ArrayList<>(List.of("--nodes", "Person=" + people));
        for (Dataset.Edges file : graph.edgeFiles()) {
            arguments.addAll(List.of("--edges", file.label() + "=" + folder.resolve(file.file())));
        }
        try (Stream<String[]> vertices = rows(people);
                Stream<String[]> edges = rows(folder.resolve(graph.numberedEdges()))) {
            List<Boolean> active = vertices.map(row -> Boolean.valueOf(row[1])).toList();
            long sum = edges.filter(row -> active.get(Integer.parseInt(row[1])))
                    .mapToLong(row -> Long.parseLong(row[2]))
                    .sum();
            return new PeopleFiles(folder, arguments, sum);
        }
    }

    @SuppressWarnings("StreamResourceLeak") // The caller closes it.
    private static Stream<String[]> rows(Path file) throws IOException {
        return Files.lines(file).skip(1).map(line -> line.split(",", 4));
    }
}
