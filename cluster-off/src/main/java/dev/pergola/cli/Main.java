package dev.pergola.cli;

import dev.pergola.cli.terminal.Console;
import java.lang.reflect.Field;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jline.utils.Signals;

/** The runnable jar's entry point: everything that concerns the process rather than a command. */
public final class Main {
    private static final int FIRST_JDK_TO_WARN_OF_UNSAFE = 24;

    private Main() {}

    public static void main(String[] arguments) {
        allowUnsafe();
        interruptOnSignals(Thread.currentThread());
        System.exit(PergolaCommand.run(arguments, Console.system()));
    }

    /** The first signal asks the command to stop, which lets it clean up. A second one does not wait for that. */
    private static void interruptOnSignals(Thread command) {
        AtomicBoolean asked = new AtomicBoolean();
        Runnable stop = () -> {
            if (asked.getAndSet(true)) {
                System.exit(PergolaCommand.FAILED);
            }
            command.interrupt();
        };
        Signals.register("INT", stop);
        Signals.register("TERM", stop);
        Signals.register("HUP", stop);
    }

    /**
     * Pekko and Snappy use {@code sun.misc.Unsafe}. The option that silences the JDK's warning about that has no
     * counterpart in a jar's manifest, so this marks the warning as given.
     */
    private static void allowUnsafe() {
        if (Runtime.version().feature() < FIRST_JDK_TO_WARN_OF_UNSAFE) {
            return;
        }
        try {
            Field warned = Class.forName("sun.misc.Unsafe").getDeclaredField("memoryAccessWarned");
            warned.setAccessible(true);
            warned.setBoolean(null, true);
        } catch (ReflectiveOperationException | RuntimeException expected) {
            // A JDK that keeps this elsewhere prints its warning, and works all the same.
        }
    }
}
