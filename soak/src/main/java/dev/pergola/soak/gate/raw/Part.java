package dev.pergola.soak.gate.raw;

import java.util.Locale;

/** The parts of a gate run, in their order. */
public enum Part {
    /** Pergola's answers before the oracle. */
    ORACLE,
    /** Neo4j's answers before the oracle. */
    NEO4J,
    /** Cold opens, and the timed rounds. */
    TIMING,
    /** The examined counts at two sizes. */
    SIZES,
    SOAK,
    KILLS,
    DAMAGE,
    /** The project's tests of what no journey covers. */
    TESTS;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
