package dev.pergola.soak.bench;

import dev.pergola.soak.data.SocialGraph;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A social graph's two files.
 *
 * @param sum the answer to {@link Statement#SUM}, taken from the files alone
 */
record SocialFiles(Path folder, Path people, Path knows, long sum) {
    /** Generates them if they are missing. */
    static SocialFiles of(SocialGraph graph, Path directory) throws IOException {
        Path folder = directory.toAbsolutePath().resolve(graph.name());
        graph.writeOnce(folder);
        Path people = folder.resolve(graph.vertexFiles().get(0).file());
        Path knows = folder.resolve(graph.edgeFiles().get(0).file());
        BitSet active = new BitSet();
        try (Stream<String[]> vertices = rows(people);
                Stream<String[]> edges = rows(knows)) {
            vertices.skip(1).forEach(row -> active.set(Integer.parseInt(row[0]), Boolean.parseBoolean(row[1])));
            long sum = edges.skip(1)
                    .filter(row -> active.get(Integer.parseInt(row[1])))
                    .mapToLong(row -> Long.parseLong(row[2]))
                    .sum();
            return new SocialFiles(folder, people, knows, sum);
        }
    }

    /** As {@code pergola import} takes them. */
    List<String> arguments() {
        return List.of("--nodes", "Person=" + people, "--edges", "KNOWS=" + knows);
    }

    SocialFiles withUuids() throws IOException {
        return new SocialFiles(folder, withUuids(people, 1), withUuids(knows, 2), sum);
    }

    private static Path withUuids(Path file, int idColumns) throws IOException {
        Path copy = file.resolveSibling("uuid-" + file.getFileName());
        if (!Files.exists(copy)) {
            Path partial = file.resolveSibling("partial");
            try (Stream<String[]> rows = rows(file);
                    Writer out = Files.newBufferedWriter(partial)) {
                for (Iterator<String[]> each = rows.iterator(); each.hasNext(); ) {
                    out.write(withUuids(each.next(), idColumns) + "\n");
                }
            }
            Files.move(partial, copy);
        }
        return copy;
    }

    private static String withUuids(String[] row, int idColumns) {
        for (int column = 0; column < idColumns && Character.isDigit(row[column].charAt(0)); column++) {
            SplittableRandom bits = new SplittableRandom(Long.parseLong(row[column]));
            row[column] = new UUID(bits.nextLong(), bits.nextLong()).toString();
        }
        return String.join(",", row);
    }

    @SuppressWarnings("StreamResourceLeak") // The caller closes it.
    private static Stream<String[]> rows(Path file) throws IOException {
        return Files.lines(file).map(line -> line.split(",", -1));
    }
}
