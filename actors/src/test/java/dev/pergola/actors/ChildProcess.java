package dev.pergola.actors;

import java.io.IOException;
import java.nio.file.Path;

/** A test's {@code main} in a JVM of its own. */
final class ChildProcess {
    private ChildProcess() {}

    /** Kills it with SIGKILL as soon as it has printed a line. */
    static String firstLineBeforeKill(Class<?> main, Path folder) throws IOException, InterruptedException {
        Process child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        main.getName(),
                        folder.toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            return child.inputReader().readLine();
        } finally {
            child.destroyForcibly().waitFor();
        }
    }
}
