package dev.pergola.cli.terminal;

import java.io.IOException;
import java.io.Writer;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Spells out control characters on their way to a terminal. A file or a pipe gets the text as it is. */
final class TerminalGuard extends Writer {
    private final Writer target;
    private final BooleanSupplier isTerminal;
    private @Nullable Boolean terminal;

    TerminalGuard(Writer target, BooleanSupplier isTerminal) {
        this.target = target;
        this.isTerminal = isTerminal;
    }

    @Override
    public void write(char[] text, int offset, int length) throws IOException {
        for (int i = offset; terminal == null && i < offset + length; i++) {
            if (ControlCharacters.drivesTerminal(text[i])) {
                terminal = isTerminal.getAsBoolean();
            }
        }
        if (Boolean.TRUE.equals(terminal)) {
            target.write(ControlCharacters.escapeInLines(new String(text, offset, length)));
        } else {
            target.write(text, offset, length);
        }
    }

    @Override
    public void flush() throws IOException {
        target.flush();
    }

    @Override
    public void close() throws IOException {
        target.close();
    }
}
