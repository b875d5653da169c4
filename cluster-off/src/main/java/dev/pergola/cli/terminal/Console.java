package dev.pergola.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.storage.disk.DiskErrors;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.BufferedWriter;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.channels.Channels;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.Path;
import java.util.function.Predicate;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;

/** A command's output and error streams. No text that passes through them can drive a terminal. */
public final class Console {
    /** Whoever read the output has stopped, as {@code head} does. */
    public static final class OutputClosed extends RuntimeException {
        private static final long serialVersionUID = 1L;

        OutputClosed(IOException cause) {
            super(cause);
        }
    }

    private static final int BUFFER_CHARS = 1 << 16;

    private final OutputStream bytesOut;
    private final Writer out;
    private final PrintStream err;
    private final Predicate<SystemStream> isTerminal;

    /** For streams that are no terminals. */
    public Console(OutputStream out, OutputStream err) {
        this(out, err, stream -> false);
    }

    private Console(OutputStream out, OutputStream err, Predicate<SystemStream> isTerminal) {
        Writer guarded =
                new TerminalGuard(new OutputStreamWriter(out, UTF_8), () -> isTerminal.test(SystemStream.Output));
        this.bytesOut = out;
        this.out = new BufferedWriter(guarded, BUFFER_CHARS);
        this.err = new PrintStream(err, true, UTF_8);
        this.isTerminal = isTerminal;
    }

    public static Console system() {
        return new Console(new StandardOutput(), new FileOutputStream(FileDescriptor.err), Console::isTerminal);
    }

    /** For a terminal whose output must outlive an interrupt, which would close that of {@link #system}. */
    public static Console onTerminal() {
        return new Console(
                new FileOutputStream(FileDescriptor.out), new FileOutputStream(FileDescriptor.err), stream -> true);
    }

    /** Whether both the input and the output are a terminal. */
    public boolean isInteractive() {
        return isTerminal.test(SystemStream.Input) && isTerminal.test(SystemStream.Output);
    }

    /** Standard input, as a stream that an interrupt can end. */
    public static InputStream input() {
        return Channels.newInputStream(new FileInputStream(FileDescriptor.in).getChannel());
    }

    /** The coded form of a failure to do something, such as "read", to a file. */
    public static CodedException failure(String action, Path file, IOException cause) {
        return cause instanceof ClosedByInterruptException
                ? new CodedException(ErrorCode.CANCELLED, "The command was interrupted.", cause)
                : DiskErrors.failed(action, file, cause);
    }

    public void print(String text) {
        try {
            out.write(text);
        } catch (IOException e) {
            throw outputFailure(e);
        }
    }

    /** Standard output for what need not be text, and so has no place on a terminal. */
    public OutputStream bytesOut() {
        if (isTerminal.test(SystemStream.Output)) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT, "Standard output is a terminal. Redirect it, or name a file.");
        }
        return bytesOut;
    }

    public void flush() {
        try {
            out.flush();
        } catch (IOException e) {
            throw outputFailure(e);
        }
    }

    public void note(String text) {
        err.print(ControlCharacters.escapeInLines(text) + "\n");
    }

    public void warn(String text) {
        note("warning: " + text);
    }

    public void error(ErrorCode code, String message) {
        note(code.text() + ": " + message);
    }

    Writer out() {
        return out;
    }

    PrintStream err() {
        return err;
    }

    boolean showsProgress() {
        return isTerminal.test(SystemStream.Error);
    }

    static CodedException outputFailure(IOException cause) {
        return failure("write", Path.of("/dev/stdout"), cause);
    }

    /** Costs a child process, so it is asked only when the answer matters. */
    private static boolean isTerminal(SystemStream stream) {
        try {
            return TerminalProvider.load("exec").isSystemStream(stream);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
