package dev.pergola.soak.journey;

import java.util.Locale;

/** One thing that is wrong with a reply. */
public record Mismatch(Kind kind, String detail) {
    public enum Kind {
        MISSING,
        DUPLICATE,
        UNEXPECTED,
        /** A wrong value, order or error. */
        DIFFERENT
    }

    @Override
    public String toString() {
        return kind.name().toLowerCase(Locale.ROOT) + ": " + detail;
    }
}
