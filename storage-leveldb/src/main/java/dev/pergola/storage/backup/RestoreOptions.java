package dev.pergola.storage.backup;

import dev.pergola.storage.folder.Engines;
import dev.pergola.storage.keyspace.Engine;

/** How to restore. {@code acceptRepairable} lets through a graph whose only damage a repair can mend. */
public record RestoreOptions(Engine engine, boolean acceptRepairable) {
    public static RestoreOptions defaults() {
        return new RestoreOptions(Engines.forNewDatabases(), false);
    }
}
