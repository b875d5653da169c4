package dev.pergola.cli.terminal;

import dev.pergola.operations.Progress;
import dev.pergola.query.load.ImportProgress;
import me.tongfei.progressbar.ConsoleProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** Shows a command's progress and time left on standard error, if that is a terminal, and wipes it at the end. */
public final class ProgressLine implements ImportProgress, Progress, AutoCloseable {
    private static final int WIDTH = 79;
    private static final int STEPS = 1000;
    private static final int REFRESH_MILLIS = 200;

    private final @Nullable ProgressBar bar;
    private final Console console;
    private boolean closed;

    public ProgressLine(Console console, String task) {
        this.console = console;
        this.bar = console.showsProgress()
                ? ProgressBar.builder()
                        .setTaskName(task)
                        .setInitialMax(STEPS)
                        .setStyle(ProgressBarStyle.ASCII)
                        .setUpdateIntervalMillis(REFRESH_MILLIS)
                        .continuousUpdate()
                        .setConsumer(new Line())
                        .build()
                : null;
    }

    @Override
    public void advanced(String stage, double fraction) {
        if (bar != null) {
            long step = (long) (Math.max(0, fraction) * STEPS);
            if (step < bar.getCurrent()) {
                // A stage with a count of its own has begun, and the time left is reckoned from here.
                bar.reset();
            }
            bar.stepTo(step).setExtraMessage(ControlCharacters.escapeInCell(stage));
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            synchronized (this) {
                closed = true;
                console.err().print("\r" + " ".repeat(WIDTH) + "\r");
            }
            bar.close();
        }
    }

    /** The library draws on a thread of its own, and once more after it is closed. */
    private final class Line extends ConsoleProgressBarConsumer {
        Line() {
            super(console.err(), WIDTH);
        }

        @Override
        public void accept(String rendered) {
            synchronized (ProgressLine.this) {
                if (!closed) {
                    super.accept(rendered);
                }
            }
        }

        @Override
        public void close() {}
    }
}
