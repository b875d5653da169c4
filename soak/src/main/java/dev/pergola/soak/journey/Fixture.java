package dev.pergola.soak.journey;

import com.fasterxml.jackson.databind.MappingIterator;
import com.fasterxml.jackson.databind.SequenceWriter;
import dev.pergola.Pergola;
import dev.pergola.operations.Overview;
import dev.pergola.soak.child.DataCache;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;

/**
 * A journey's files, inputs and loaded database at one tier. Each is made when it is first asked for, and kept under a
 * directory. Ask for them in the controlling process first: a process that is measured then only reads them.
 */
public record Fixture(Journey journey, Tier tier, Path directory) {
    /** Fills an empty folder. */
    @FunctionalInterface
    public interface Maker {
        void fill(Path folder) throws IOException;
    }

    /** Vertices, edges and rows. */
    public static long elementsIn(Overview database) {
        return database.graphs().stream()
                        .mapToLong(graph -> graph.vertices() + graph.edges())
                        .sum()
                + database.tableRows().values().stream().mapToLong(rows -> rows).sum();
    }

    /** The folder of the generated data. */
    public Path files() throws IOException {
        return cached("files", folder -> journey.write(tier, folder));
    }

    /** The SHA-256 of the generated files, in the order of their names. */
    public String digest() throws IOException {
        Path kept = cached("digest", folder -> Files.writeString(folder.resolve("sha256"), sha256(files())));
        return Files.readString(kept.resolve("sha256"));
    }

    /** The folder of a closed database with no change yet. Only read it. */
    public Path database() throws IOException {
        return cached(DataCache.databaseName(), folder -> {
            try (Pergola database = Pergola.open(folder)) {
                journey.load(database, files());
                journey.progress().start(database);
            }
        });
    }

    /** Copies {@link #database} to a new folder, for a run that writes, and returns that folder. */
    public Path copyDatabase(Path to) throws IOException {
        PathUtils.copyDirectory(database(), Files.createDirectories(to));
        return to;
    }

    /** The warm-ups, then the samples, then the special inputs. */
    public List<Input> inputs(Query query) throws IOException {
        try (MappingIterator<Input> inputs = JsonLines.reader(inputFile(query), Input.class)) {
            return inputs.readAll();
        }
    }

    public List<Input> inputs(Query query, Input.Kind kind) throws IOException {
        return inputs(query).stream().filter(input -> input.kind() == kind).toList();
    }

    /** The first so many samples, and all the special inputs. */
    public List<Input> inputsToJudge(Query query, int samples) throws IOException {
        List<Input> all = inputs(query);
        return Stream.concat(
                        all.stream()
                                .filter(input -> input.kind() == Input.Kind.SAMPLE)
                                .limit(samples),
                        all.stream().skip((long) tier.warmUps() + tier.samples()))
                .toList();
    }

    /** A folder that is whole if it is there, because it gets its name last. */
    public Path cached(String name, Maker maker) throws IOException {
        Path home = directory.toAbsolutePath().resolve(journey.name() + "-v" + journey.version() + "-" + tier);
        Path folder = home.resolve(name);
        if (!Files.exists(folder)) {
            Path partial = Files.createTempDirectory(Files.createDirectories(home), name + ".partial");
            try {
                maker.fill(partial);
                if (!Files.exists(folder)) {
                    Files.move(partial, folder);
                }
            } finally {
                if (Files.exists(partial)) {
                    PathUtils.deleteDirectory(partial);
                }
            }
        }
        return folder;
    }

    private Path inputFile(Query query) throws IOException {
        return cached("inputs", this::writeInputs).resolve(query.id() + ".jsonl");
    }

    private void writeInputs(Path folder) throws IOException {
        Oracle oracle = journey.oracle(tier);
        for (Query query : journey.queries()) {
            try (SequenceWriter out = JsonLines.writer(folder.resolve(query.id() + ".jsonl"))) {
                for (int i = 0; i < tier.warmUps() + tier.samples(); i++) {
                    Input.Kind kind = i < tier.warmUps() ? Input.Kind.WARM_UP : Input.Kind.SAMPLE;
                    out.write(new Input(kind, oracle.ordinaryInput(query, Draws.of(query.id(), i))));
                }
                out.writeAll(oracle.specialInputs(query));
            }
        }
    }

    private static String sha256(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return Sha256.of(files.sorted().toList());
        }
    }
}
