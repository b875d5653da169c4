package dev.pergola.storage.keyspace.lsm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.storage.folder.Engines;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts JVMs with this one's class path and choice of engine, and ends them when it is closed. */
public final class Children implements AutoCloseable {
    private final Path workingFolder;
    private final Path temporaryFolder;
    private final List<Process> started = new ArrayList<>();

    public Children(Path workingFolder, Path temporaryFolder) {
        this.workingFolder = workingFolder;
        this.temporaryFolder = temporaryFolder;
    }

    /** Skips the test if the wrapper cannot run a command here, or fails it if the build allows no such skip. */
    static void require(List<String> wrapper, String what) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("env"));
        command.addAll(wrapper);
        command.add("true");
        Process probe = new ProcessBuilder(command).redirectErrorStream(true).start();
        List<String> said = output(probe);
        if (Boolean.getBoolean("pergola.requireTools")) {
            assertThat(probe.waitFor()).as("needs %s: %s", what, said).isZero();
        }
        assumeTrue(probe.waitFor() == 0, "needs " + what);
    }

    /** The lines that are still unread when the child ends. */
    public static List<String> output(Process child) {
        List<String> lines = child.inputReader().lines().toList();
        child.onExit().join();
        return lines;
    }

    /** The wrapper is a command that runs the rest of its arguments, or nothing. */
    public Process start(List<String> wrapper, List<String> jvmOptions, Class<?> main, String... arguments)
            throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:-UsePerfData",
                "--enable-native-access=ALL-UNNAMED",
                "-Dsun.misc.unsafe.memory.access=allow",
                "-Djava.io.tmpdir=" + temporaryFolder));
        if (System.getProperty(Engines.PROPERTY) != null) {
            command.add("-D" + Engines.PROPERTY + "=" + System.getProperty(Engines.PROPERTY));
        }
        command.addAll(jvmOptions);
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        Process child = new ProcessBuilder(command)
                .directory(workingFolder.toFile())
                .redirectErrorStream(true)
                .start();
        started.add(child);
        return child;
    }

    @Override
    public void close() {
        started.forEach(child -> child.destroyForcibly().onExit().join());
    }
}
