package dev.pergola.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The shell as a process: at a pseudo-terminal, which {@code script} provides, and at the end of a pipe. */
final class ShellIT {
    private static final String ENDLESS = "FOR a IN range(1, 99999) FOR b IN range(1, 99999) FOR c IN range(1, 99999) ";

    @Test
    void editsCompletesCancelsAndRemembers(@TempDir Path folder) throws Exception {
        assumeTrue(System.getProperty("os.name").equals("Linux") && Files.exists(Path.of("/usr/bin/script")));
        try (Screen screen = new Screen(folder)) {
            screen.enter(":help", "To look around", "pergola> ");
            screen.enter("CREATE GRAPH g; USE g;", "Done in", "g> ");
            screen.enter(
                    "INSERT (:River {`full name`: 'a;\rb!\\',\r kilometres: 40 + 2})-[:FLOWS_INTO]->();",
                    "Created 2 vertices",
                    "g> ");
            screen.enter(
                    "matc\t(r:Ri\t)-[:FL\t]->() retu\t r.kil\t * 100, char_len\t(r.fu\t) * 111;",
                    "4200",
                    "666",
                    "1 row in",
                    "g> ");
            screen.enter("MATCH (a)-->(b) RETURN a;", "syntax_error: line 1, column 10", "^", "g> ");
            screen.enter("MATCH (r:River {kilometres: 0}) DELETE r;", "Nothing was changed.", "g> ");
            screen.enter("START TRANSACTION;", "g*> ");
            screen.enter("MATCH (r:River) SET r.kilometres = 7;", "Changed 1 vertex", "g*> ");
            screen.enter("ROLLBACK;", "g> ");
            screen.enter("RETURN 6 * 9; " + ENDLESS + "RETURN sum(a + b + c);", "54\r\n");
            screen.type("\u0003", "cancelled: ", "g> ");
            screen.enter(ENDLESS + "RETURN c * 2;", "4002");
            screen.type("\u0003", "cancelled: ", "g> ");
            screen.type("dropped", "dropped");
            screen.type("\u0003", "g> ");
            screen.enter("MATCH (r:River) RETURN r.kilometres * 1000;", "42000", "g> ");
            screen.leave();
        }
        assertThat(Files.getPosixFilePermissions(folder.resolve(".pergola_history")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        try (Screen screen = new Screen(folder)) {
            screen.enter("\u001bOA", "42000", "pergola> ");
            screen.leave();
        }
    }

    @Test
    void runsAPipeDirectlyAndThroughAServer(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("in.gql"), """
                USE h;
                \\param n=5
                START TRANSACTION;
                INSERT (:A {n: $n}); -- a comment;
                COMMIT;
                START TRANSACTION; INSERT (:A {n: 100});
                ROLLBACK;
                MATCH (a:A)
                RETURN sum(a.n) AS total;
                RETURN 1 / 0;
                INSERT (:A {n: 1000})""");
        try (Shell shell = new Shell(folder)) {
            String pergola = "java -jar $JAR ";
            assertThat(shell.run("echo 'RETURN 1' | " + pergola + "shell db").err())
                    .startsWith("database_not_found");
            assertThat(folder.resolve("db")).doesNotExist();
            Outcome open = shell.run("echo 'CREATE GRAPH g; CREATE GRAPH h; USE h; BEGIN; INSERT (:A {n: 50})' | "
                    + pergola + "shell db");
            assertThat(open.err()).contains("rolled back");
            checkScript(shell.run(pergola + "shell db --format csv < in.gql"), 5);
            shell.start(pergola + "serve db --port " + Shell.freePort() + " &", output -> output.contains("http://"));
            checkScript(shell.run(pergola + "shell db --format csv < in.gql"), 10);
        }
    }

    private static void checkScript(Outcome outcome, int total) {
        assertThat(outcome.out().lines()).as(outcome.err()).startsWith("total", String.valueOf(total));
        assertThat(outcome.err()).contains("arithmetic_error", "line 10 of the input");
        assertThat(outcome.status()).isEqualTo(1);
    }

    /** What a person at the terminal types and sees. */
    private static final class Screen implements AutoCloseable {
        private final Process process;
        private final Path transcript;
        private int seen;

        Screen(Path folder) throws IOException {
            transcript = Files.createTempFile(folder, "screen", ".txt");
            // A build that runs in the background ignores SIGINT, and its children would inherit that.
            ProcessBuilder builder = new ProcessBuilder(
                    "script",
                    "-qefc",
                    "stty cols 200 rows 50; exec env --default-signal=INT \"$JAVA\" -jar \"$JAR\" shell db",
                    "/dev/null");
            builder.environment().keySet().removeIf(name -> name.matches(".*JAVA_.*OPTIONS"));
            builder.environment()
                    .putAll(Map.of(
                            "JAVA",
                            System.getProperty("java.home") + "/bin/java",
                            "JAR",
                            Shell.JAR.toString(),
                            "HOME",
                            folder.toString(),
                            "TERM",
                            "xterm",
                            "SHELL",
                            "/bin/sh"));
            process = builder.directory(folder.toFile())
                    .redirectErrorStream(true)
                    .redirectOutput(transcript.toFile())
                    .start();
            type("", "pergola> ");
        }

        void enter(String keys, String... expected) throws IOException {
            type(keys + "\r", expected);
        }

        /** Waits for the texts to appear, one after another. */
        void type(String keys, String... expected) throws IOException {
            process.getOutputStream().write(keys.getBytes(UTF_8));
            process.getOutputStream().flush();
            long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(45);
            for (String text : expected) {
                while (shown().indexOf(text, seen) < 0) {
                    if (System.nanoTime() > deadline) {
                        assertThat(shown().substring(seen)).contains(text);
                    }
                    LockSupport.parkNanos(10_000_000);
                }
                seen = shown().indexOf(text, seen) + text.length();
            }
        }

        void leave() throws IOException, InterruptedException {
            type("\u0004");
            assertThat(process.waitFor(45, TimeUnit.SECONDS)).isTrue();
            assertThat(process.exitValue()).isZero();
            assertThat(shown()).doesNotContain("WARNING", "Exception");
        }

        private String shown() throws IOException {
            return new String(Files.readAllBytes(transcript), UTF_8);
        }

        @Override
        public void close() {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
        }
    }
}
