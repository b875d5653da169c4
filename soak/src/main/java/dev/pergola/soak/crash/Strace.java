package dev.pergola.soak.crash;

import java.io.BufferedReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An strace that sends a child SIGKILL as it enters a system call. It ends with the child. */
record Strace(Process process) {
    /** Null if strace is not installed, or may not attach. */
    static @Nullable Strace attach(Process child, String calls, int count) {
        try {
            Process strace = new ProcessBuilder(
                            "strace",
                            "-f",
                            "-y",
                            "-e",
                            "signal=none",
                            "-e",
                            "trace=" + calls,
                            "-e",
                            "inject=" + calls + ":signal=KILL:when=" + count,
                            "-p",
                            Long.toString(child.pid()))
                    .start();
            String greeting = String.valueOf(strace.errorReader().readLine());
            if (greeting.contains(" attached")) {
                return new Strace(strace);
            }
            strace.destroy();
        } catch (IOException expected) {
            // The stage is reported as not reached.
        }
        return null;
    }

    /** For when the child is dead: the last call that it entered. */
    String lastCall() throws IOException {
        try (BufferedReader trace = process.errorReader()) {
            return trace.lines()
                    .filter(line -> line.contains("("))
                    .reduce((earlier, later) -> later)
                    .orElse("")
                    .replaceFirst("^\\[pid +\\d+\\] ", "");
        }
    }
}
