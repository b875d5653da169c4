package dev.pergola.actors;

import dev.pergola.query.syntax.Name;
import dev.pergola.storage.folder.DatabaseFolder;
import org.jspecify.annotations.Nullable;

/** A graph as a caller names it. Unless it is exact, it also fits a graph whose name differs only in case. */
record GraphName(String text, boolean exact) {
    /** The tables' keyspace, which no name of a caller's means. */
    static final GraphName TABLES = new GraphName(DatabaseFolder.TABLES, true);

    static GraphName of(Name name) {
        return new GraphName(name.text(), name.quoted() && !name.text().equals(TABLES.text));
    }

    /** Null stands for the default graph. */
    static @Nullable GraphName orDefault(@Nullable String name) {
        return name == null ? null : new GraphName(name, false);
    }
}
