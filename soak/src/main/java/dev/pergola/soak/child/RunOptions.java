package dev.pergola.soak.child;

import dev.pergola.storage.folder.Engines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of every run that kills or damages. */
public final class RunOptions {
    @Option(names = "--seed", paramLabel = "N", description = "Repeats a run's choices; by default a new one.")
    long seed = System.nanoTime() & Integer.MAX_VALUE;

    @Option(names = "--engine", paramLabel = "ENGINE", description = "leveldb or rocksdb.")
    @Nullable
    String engine;

    @Option(
            names = "--work",
            paramLabel = "FOLDER",
            description = "Where to make the run's folder, which is kept only after a failure.")
    Path parent = Path.of(System.getProperty("java.io.tmpdir"));

    public long seed() {
        return seed;
    }

    /** Chooses the engine for this process, says what will run, and returns a new folder. */
    public Path begin(String name) throws IOException {
        if (engine != null) {
            System.setProperty(Engines.PROPERTY, Engines.named(engine).name());
        }
        Path work = Files.createTempDirectory(Files.createDirectories(parent), "pergola-" + name + "-")
                .toRealPath();
        System.out.println("Seed " + seed + ", on " + ChildJvm.engine() + ", in " + work);
        return work;
    }
}
