package dev.pergola.query.load.table;

import org.jspecify.annotations.Nullable;

/** A fault after which no more of a file can be read. */
public final class UnreadableTable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final long line;
    private final String problem;

    UnreadableTable(long line, String problem) {
        this(line, problem, null);
    }

    UnreadableTable(long line, String problem, @Nullable Throwable cause) {
        super(problem, cause);
        this.line = line;
        this.problem = problem;
    }

    /** Where the fault is, or 0 if it concerns the whole file. */
    public long line() {
        return line;
    }

    public String problem() {
        return problem;
    }
}
