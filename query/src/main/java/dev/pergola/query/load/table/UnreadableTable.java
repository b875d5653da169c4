package dev.pergola.query.load.table;

import org.jspecify.annotations.Nullable;

/** A fault after which no more of a file can be read. */
public final class UnreadableTable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final long line;
    private final String problem;
    private final boolean foreign;

    public UnreadableTable(long line, String problem) {
        this(line, problem, null);
    }

    public UnreadableTable(long line, String problem, @Nullable Throwable cause) {
        this(line, problem, cause, false);
    }

    private UnreadableTable(long line, String problem, @Nullable Throwable cause, boolean foreign) {
        super(problem, cause);
        this.line = line;
        this.problem = problem;
        this.foreign = foreign;
    }

    /** For a file that may be sound, but shows nothing of what is to be imported. */
    public static UnreadableTable foreign(long line, String problem) {
        return new UnreadableTable(line, problem, null, true);
    }

    public static UnreadableTable empty() {
        return foreign(0, "the file is empty. Save or export it again.");
    }

    /** Where the fault is, or 0 if it concerns the whole file. */
    public long line() {
        return line;
    }

    public String problem() {
        return problem;
    }

    public boolean isForeign() {
        return foreign;
    }
}
