package dev.pergola.soak.crash;

import dev.pergola.Backups;
import dev.pergola.Pergola;
import dev.pergola.operations.Progress;
import dev.pergola.storage.backup.RestoreOptions;
import dev.pergola.storage.folder.Engines;
import java.nio.file.Path;
import java.util.Map;

/** What the child does beside its commits. */
enum Chore {
    /** Before opening: loses derived keys of the spare graph, for a repair to mend. */
    DAMAGE,
    CREATE_INDEX,
    DROP_INDEX,
    CHECKPOINT,
    COMPACT,
    BACKUP,
    RESTORE,
    REPAIR,
    CLOSE;

    static final String INDEX = "item_state";
    static final String INDEXED = " ON VERTEX Item (state, key)";

    static Path backupOf(Path database) {
        return database.resolveSibling("backup");
    }

    static Path restoredFrom(Path database) {
        return database.resolveSibling("restored");
    }

    /** The spare graph may have been backed up in the middle of its repair, which then resumes. */
    static void restore(Path backup, Path target) {
        Backups.restore(backup, target, new RestoreOptions(Engines.forNewDatabases(), true), Progress.NONE);
    }

    void run(Pergola db, Path folder) {
        switch (this) {
            case DAMAGE -> {}
            case CREATE_INDEX -> db.execute("CREATE INDEX IF NOT EXISTS " + INDEX + INDEXED, Map.of(), Workload.MAIN);
            case DROP_INDEX -> db.execute("DROP INDEX IF EXISTS " + INDEX, Map.of(), Workload.MAIN);
            case CHECKPOINT -> db.operations().checkpoint("main", Progress.NONE);
            case COMPACT -> db.operations().compact("main", Progress.NONE);
            case BACKUP -> db.operations().backup(backupOf(folder));
            case RESTORE -> restore(backupOf(folder), restoredFrom(folder));
            case REPAIR -> {
                db.operations().repair(Workload.SPARE, Progress.NONE);
                db.operations().repair("main", Progress.NONE);
            }
            case CLOSE -> db.close();
        }
    }
}
