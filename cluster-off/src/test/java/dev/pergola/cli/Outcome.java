package dev.pergola.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.cli.terminal.Console;
import java.io.ByteArrayOutputStream;
import java.util.stream.Stream;

/** How a command ended. */
record Outcome(int status, String out, String err) {
    /** Runs the command line in this process. */
    static Outcome of(Object... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int status = PergolaCommand.run(
                Stream.of(arguments).map(Object::toString).toArray(String[]::new), new Console(out, err));
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** The output of a command that must have succeeded. */
    String done() {
        assertThat(status).as(err).isZero();
        return out;
    }

    /** The output of a command that must have succeeded with nothing to remark. */
    String quiet() {
        assertThat(err).isEmpty();
        return done();
    }

    /** The error of a command that must have failed in this way. */
    String failed(int expectedStatus, String code) {
        assertThat(err).startsWith(code + ": ").doesNotContain("\tat ");
        assertThat(status).as(err).isEqualTo(expectedStatus);
        return err;
    }
}
