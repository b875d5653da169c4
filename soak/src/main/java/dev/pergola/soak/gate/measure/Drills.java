package dev.pergola.soak.gate.measure;

import dev.pergola.soak.child.ChildJvm;
import dev.pergola.soak.gate.raw.Drill;
import dev.pergola.soak.gate.raw.Part;
import dev.pergola.soak.gate.raw.RawFiles;
import dev.pergola.soak.gate.raw.Suite;
import dev.pergola.soak.journey.Draws;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Starts the project's other long runs and tests, and keeps their commands, output and exit status.
 *
 * @param soak the class whose {@code main} is {@code pergola soak}
 */
public record Drills(Class<?> soak, Path root, Path work, RawFiles raw) {
    void kills(int kills) throws IOException, InterruptedException {
        runSoak(Part.KILLS, "crash", "--kills", Integer.toString(kills));
    }

    void damage(int faults) throws IOException, InterruptedException {
        runSoak(Part.DAMAGE, "damage", "--faults", Integer.toString(faults));
    }

    void tests() throws IOException, InterruptedException {
        String classes = Arrays.stream(Suite.values())
                .flatMap(suite -> suite.classes().stream())
                .collect(Collectors.joining(","));
        List<String> command = List.of(
                "mvn",
                "--batch-mode",
                "--no-transfer-progress",
                "-Dquick",
                "-Dtest=" + classes,
                "-Dsurefire.failIfNoSpecifiedTests=false",
                "--projects",
                "actors",
                "--also-make",
                "test");
        run(Part.TESTS, command, new ProcessBuilder(command).directory(root.toFile()));
    }

    private void runSoak(Part part, String... options) throws IOException, InterruptedException {
        List<String> arguments = new ArrayList<>(List.of(options));
        arguments.addAll(List.of("--seed", Long.toString(Draws.SEED)));
        List<String> shown = new ArrayList<>(List.of("./pergola", "soak"));
        shown.addAll(arguments);
        arguments.addAll(List.of("--work", work.toAbsolutePath().toString()));
        ProcessBuilder process =
                ChildJvm.likeThisOne().command(soak, raw.logOf(part), arguments.toArray(String[]::new));
        run(part, shown, process.directory(work.toFile()));
    }

    private void run(Part part, List<String> shown, ProcessBuilder process) throws IOException, InterruptedException {
        long start = System.nanoTime();
        int status = ChildJvm.await(process.redirectErrorStream(true)
                .redirectOutput(raw.logOf(part).toFile())
                .start());
        raw.drills().append(new Drill(part, shown, status, (System.nanoTime() - start) / 1_000_000));
    }
}
