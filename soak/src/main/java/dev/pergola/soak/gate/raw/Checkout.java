package dev.pergola.soak.gate.raw;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The state of the sources at one moment.
 *
 * @param commit null if they are not a git repository
 * @param changes the lines of {@code git status --porcelain}
 */
public record Checkout(@Nullable String commit, List<String> changes) {
    public static Checkout of(Path root) throws IOException {
        if (!Files.exists(root.resolve(".git"))) {
            return new Checkout(null, List.of());
        }
        return new Checkout(
                git(root, "rev-parse", "HEAD").get(0), git(root, "status", "--porcelain", "--untracked-files=normal"));
    }

    private static List<String> git(Path root, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of("git", "--no-optional-locks", "-C", root.toString()));
        command.addAll(List.of(arguments));
        Process git = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        List<String> lines = git.inputReader().lines().toList();
        if (git.onExit().join().exitValue() != 0) {
            throw new IOException(String.join(" ", command) + " failed.");
        }
        return lines;
    }
}
