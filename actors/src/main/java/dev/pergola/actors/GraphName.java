package dev.pergola.actors;

import dev.pergola.query.syntax.Name;
import org.jspecify.annotations.Nullable;

/** A graph as a caller names it. Unless it is exact, it also fits a graph whose name differs only in case. */
record GraphName(String text, boolean exact) {
    static GraphName of(Name name) {
        return new GraphName(name.text(), name.quoted());
    }

    /** Null stands for the default graph. */
    static @Nullable GraphName orDefault(@Nullable String name) {
        return name == null ? null : new GraphName(name, false);
    }
}
