package dev.pergola.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A bash session in a folder, where {@code pergola} and {@code ./pergola} are links to the launcher, and {@code $JAR}
 * is the runnable jar. It uses the JDK of the tests. Closing it ends what it left running.
 */
final class Shell implements AutoCloseable {
    static final Path ROOT = Path.of(System.getProperty("pergola.root"));
    static final Path JAR = ROOT.resolve("cluster-off/target/pergola.jar");

    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Path folder;
    private final Process bash;
    private final Writer commands;
    private final BufferedReader statuses;
    private final Path transcripts;
    private int count;

    Shell(Path folder) throws IOException {
        this.folder = folder;
        transcripts = Files.createDirectory(folder.resolve(".transcripts"));
        Files.createSymbolicLink(folder.resolve("pergola"), ROOT.resolve("pergola"));
        ProcessBuilder builder = new ProcessBuilder("bash", "--norc").directory(folder.toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(name -> name.matches("(?i)PERGOLA_.*|.*JAVA_.*OPTIONS|.*_PROXY"));
        environment.put("JAVA_HOME", System.getProperty("java.home"));
        environment.put("PATH", folder + ":" + System.getProperty("java.home") + "/bin:" + environment.get("PATH"));
        environment.put("JAR", JAR.toString());
        bash = builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        commands = bash.outputWriter(UTF_8);
        statuses = bash.inputReader(UTF_8);
    }

    /** A loopback port that nothing listened on just now. */
    static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    Outcome run(String command) throws IOException {
        count++;
        commands.write("{ " + command + "\n} </dev/null >'" + transcript("out") + "' 2>'" + transcript("err")
                + "'; echo $?\n");
        commands.flush();
        String status = CompletableFuture.supplyAsync(
                        () -> statuses.lines().findFirst().orElse("-1"))
                .orTimeout(PATIENCE.toSeconds(), TimeUnit.SECONDS)
                .join();
        return new Outcome(Integer.parseInt(status), read("out"), read("err"));
    }

    /** Runs a command that ends in {@code &}, and returns what it has printed once that shows it to be ready. */
    String start(String command, Predicate<String> ready) throws IOException {
        run(command).done();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (!ready.test(read("out") + read("err"))) {
            assertThat(deadline - System.nanoTime())
                    .as("time left for %s, which printed %s", command, read("out") + read("err"))
                    .isPositive();
            LockSupport.parkNanos(10_000_000);
        }
        return read("out") + read("err");
    }

    @Override
    public void close() throws IOException {
        bash.descendants().toList().forEach(child -> {
            child.destroyForcibly();
            child.onExit().completeOnTimeout(child, 100, TimeUnit.MILLISECONDS).join();
        });
        bash.destroyForcibly().onExit().join();
        // JUnit warns of each link that leads out of a temporary folder.
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path link : files.filter(Files::isSymbolicLink).toList()) {
                Files.delete(link);
            }
        }
    }

    private Path transcript(String stream) {
        return transcripts.resolve(count + "." + stream);
    }

    private String read(String stream) {
        try {
            return new String(Files.readAllBytes(transcript(stream)), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
