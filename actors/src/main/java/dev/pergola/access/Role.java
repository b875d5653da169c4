package dev.pergola.access;

import java.util.Locale;

/** What a token may do. Each role may do all that those before it may. */
public enum Role {
    /** Statements and typed calls that change nothing, exports, and looking at jobs. */
    READ,
    /** All statements and typed calls, imports, and algorithm jobs. */
    WRITE,
    /** Maintenance, backups, tokens, and other callers' queries. */
    ADMIN;

    public boolean includes(Role other) {
        return compareTo(other) >= 0;
    }

    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }
}
