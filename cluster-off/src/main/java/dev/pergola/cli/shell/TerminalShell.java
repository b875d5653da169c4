package dev.pergola.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.PergolaException;
import dev.pergola.Session;
import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.ControlCharacters;
import dev.pergola.cli.terminal.ResultFormat;
import dev.pergola.query.syntax.ScriptText;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.IOError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.utils.Signals;

/** The shell for a person: line editing, history and completion. An error or Ctrl-C ends only the statement. */
public final class TerminalShell {
    private static final Set<PosixFilePermission> OWNER_ONLY = PosixFilePermissions.fromString("rw-------");

    private final Connection connection;
    private final Console console = Console.onTerminal();
    private final Dialogue dialogue;
    private final Completion completion;
    private final Thread thread = Thread.currentThread();
    private boolean running;
    private volatile boolean terminated;

    private TerminalShell(Connection connection, ResultFormat format) {
        this.connection = connection;
        this.dialogue = new Dialogue(connection, console, format, true);
        this.completion = new Completion(connection);
    }

    public static void run(Connection connection, ResultFormat format, Path history) {
        // This provider asks stty, and so needs no native code.
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .provider("exec")
                .encoding(UTF_8)
                .build()) {
            new TerminalShell(connection, format).converse(terminal, history);
        } catch (IOException e) {
            throw Console.failure("open", Path.of("/dev/tty"), e);
        }
    }

    private void converse(Terminal terminal, Path history) {
        LineReader reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("pergola")
                .parser(new InputParser())
                .completer(completion)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P.> ")
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .build();
        keepHistory(reader, history);
        terminal.handle(Terminal.Signal.INT, signal -> cancel());
        Signals.register("TERM", this::terminate);
        Signals.register("HUP", this::terminate);
        if (!connection.hasDatabase()) {
            console.note("There is no database in that folder yet. The first statement that writes creates it.");
        }
        console.note("End a statement with ; to run it. Type help for more, and quit to leave.");
        boolean more = true;
        while (more && !terminated) {
            try {
                more = enter(reader.readLine(prompt()));
            } catch (UserInterruptException e) {
                Thread.interrupted(); // The line is dropped, and the shell goes on.
            } catch (EndOfFileException | IOError e) {
                more = false;
            }
        }
        Thread.interrupted(); // Closing the database must not be cut short.
        if (connection.state() == Session.State.IN_TRANSACTION) {
            console.warn("The open transaction was rolled back.");
        }
    }

    private boolean enter(String input) {
        if (ScriptText.ending(input) == ScriptText.Ending.EMPTY) {
            return true;
        }
        setRunning(true);
        try {
            return dialogue.enter(input);
        } catch (PergolaException e) {
            report(e.errorCode(), e);
        } catch (CodedException e) {
            report(e.code(), e);
        } finally {
            setRunning(false);
            completion.forgetNames();
        }
        return true;
    }

    private void report(ErrorCode code, RuntimeException error) {
        console.flush();
        console.error(code, String.valueOf(error.getMessage()));
    }

    /** A Ctrl-C that comes as a statement ends must not hit the next one. */
    private synchronized void setRunning(boolean now) {
        running = now;
        Thread.interrupted();
    }

    private synchronized void cancel() {
        if (running) {
            thread.interrupt();
            dialogue.stopPrinting();
        }
    }

    private void terminate() {
        terminated = true;
        thread.interrupt();
        dialogue.stopPrinting();
    }

    private String prompt() {
        String graph = connection.graph();
        String mark =
                switch (connection.state()) {
                    case AUTO_COMMIT -> "";
                    case IN_TRANSACTION -> "*";
                    case FAILED -> "!";
                };
        return (graph == null
                        ? "pergola"
                        : ControlCharacters.escapeInCell(graph).replace("%", "%%")) + mark + "> ";
    }

    /** Statements can hold private data, so a history that cannot be made private is not kept. */
    private void keepHistory(LineReader reader, Path file) {
        try {
            if (Files.notExists(file)) {
                Files.createFile(file, PosixFilePermissions.asFileAttribute(OWNER_ONLY));
            }
            if (Files.isRegularFile(file)) {
                Files.setPosixFilePermissions(file, OWNER_ONLY);
                reader.setVariable(LineReader.HISTORY_FILE, file);
            }
        } catch (IOException | UnsupportedOperationException e) {
            console.warn("No history is kept, since " + file
                    + " cannot be made a private file. Name another with --history.");
        }
    }
}
