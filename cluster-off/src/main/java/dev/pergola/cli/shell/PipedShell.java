package dev.pergola.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.PergolaException;
import dev.pergola.Session;
import dev.pergola.cli.terminal.Console;
import dev.pergola.cli.terminal.ResultFormat;
import dev.pergola.query.syntax.QueryParser;
import dev.pergola.query.syntax.ScriptText;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Path;

/** Runs standard input, of any length, as it comes. The first error ends it, so that nothing runs on a false premise. */
public final class PipedShell {
    private final Reader input = new BufferedReader(new InputStreamReader(Console.input(), UTF_8.newDecoder()));
    private final StringBuilder text = new StringBuilder();
    private long lines;

    private PipedShell() {}

    public static void run(Connection connection, ResultFormat format, Console console) {
        PipedShell shell = new PipedShell();
        Dialogue dialogue = new Dialogue(connection, console, format, false);
        boolean more = true;
        while (more) {
            long firstLine = shell.lines + 1;
            try {
                more = shell.readInput();
                String entered =
                        firstLine == 1 ? shell.text.toString().replaceFirst("^\uFEFF", "") : shell.text.toString();
                more &= ScriptText.ending(entered) == ScriptText.Ending.EMPTY || dialogue.enter(entered);
            } catch (PergolaException e) {
                throw placed(e.errorCode(), e, firstLine);
            } catch (CodedException e) {
                throw placed(e.code(), e, firstLine);
            } catch (Console.OutputClosed e) {
                throw new CodedException(
                        ErrorCode.CANCELLED,
                        "The output was closed at line " + firstLine + " of the input. The rest was not run.",
                        e);
            }
        }
        if (connection.state() != Session.State.AUTO_COMMIT) {
            throw new CodedException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The input ended within a transaction, which was rolled back. End it with COMMIT.");
        }
    }

    /** Reads lines until they end a statement or a command. False if the input ended first. */
    private boolean readInput() {
        text.setLength(0);
        boolean begun = false;
        for (int start = 0; readLine(); start = text.length()) {
            String line = text.substring(start);
            if (!begun && Dialogue.isCommand(line)) {
                return true;
            } else if ((!begun || line.contains(";")) && ScriptText.ending(text.toString()) != ScriptText.Ending.OPEN) {
                return true;
            }
            begun = true;
        }
        return false;
    }

    private boolean readLine() {
        try {
            for (int next = input.read(); next >= 0; next = input.read()) {
                text.append((char) next);
                if (text.length() > QueryParser.MAX_TEXT_BYTES) {
                    throw new CodedException(
                            ErrorCode.LIMIT_EXCEEDED, "A statement is past the limit of 1 MiB. Split it.");
                } else if (next == '\n') {
                    lines++;
                    return true;
                }
            }
            return false;
        } catch (CharacterCodingException e) {
            throw new CodedException(ErrorCode.INVALID_ARGUMENT, "The input is not UTF-8. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw Console.failure("read", Path.of("/dev/stdin"), e);
        }
    }

    private static CodedException placed(ErrorCode code, RuntimeException error, long line) {
        return new CodedException(
                code,
                error.getMessage() + "\nThat text starts at line " + line + " of the input. The rest was not run.",
                error);
    }
}
