package dev.pergola.operations;

import java.util.Locale;

/** Where a job stands. All but a job that is done can be resumed from their last checkpoint. */
public enum JobState {
    /** It works while the database is open, and goes on by itself when the database is next opened. */
    RUNNING,
    PAUSED,
    CANCELLED,
    FAILED,
    DONE;

    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
