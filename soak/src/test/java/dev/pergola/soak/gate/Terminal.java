package dev.pergola.soak.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.soak.gate.raw.Checkout;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Runs the gate's commands as from a git repository of its own, since the project's may be dirty. */
record Terminal(Path root) {
    record Ending(int status, String output) {}

    static Terminal inNewRepository(Path root) throws IOException, InterruptedException {
        Terminal terminal = new Terminal(Files.createDirectories(root));
        terminal.git("init", "--quiet");
        terminal.commit();
        return terminal;
    }

    void commit() throws IOException, InterruptedException {
        git(
                "-c",
                "user.name=Test",
                "-c",
                "user.email=test@example.org",
                "-c",
                "commit.gpgsign=false",
                "commit",
                "--quiet",
                "--allow-empty",
                "-m",
                "Begin");
    }

    String head() throws IOException {
        return Objects.requireNonNull(Checkout.of(root).commit());
    }

    Ending run(Object command, String... arguments) {
        StringWriter output = new StringWriter();
        int status = new CommandLine(command)
                .setOut(new PrintWriter(output))
                .setErr(new PrintWriter(output))
                .execute(Stream.concat(Stream.of("--root", root.toString()), Stream.of(arguments))
                        .toArray(String[]::new));
        return new Ending(status, output.toString());
    }

    private void git(String... arguments) throws IOException, InterruptedException {
        Process git = new ProcessBuilder(
                        Stream.concat(Stream.of("git"), Stream.of(arguments)).toList())
                .directory(root.toFile())
                .redirectErrorStream(true)
                .start();
        String output = String.join("\n", git.inputReader().lines().toList());
        assertThat(git.waitFor()).as(output).isZero();
    }
}
