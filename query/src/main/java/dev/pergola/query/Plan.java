package dev.pergola.query;

import java.util.List;

/** A statement made ready to run on one version of a graph's schema, with its parameters unbound. Thread-safe. */
public final class Plan {
    private final List<String> columns;
    private final boolean writes;
    private final List<String> warnings;

    Plan(List<String> columns, boolean writes, List<String> warnings) {
        this.columns = columns;
        this.writes = writes;
        this.warnings = warnings;
    }

    /** The names of the result's columns; none if the statement has no {@code RETURN}. */
    public List<String> columns() {
        return columns;
    }

    public boolean writes() {
        return writes;
    }

    public List<String> warnings() {
        return warnings;
    }
}
