package dev.pergola.soak.crash;

import static dev.pergola.soak.crash.Breakpoint.at;
import static dev.pergola.soak.crash.Breakpoint.write;
import static dev.pergola.soak.crash.Chore.BACKUP;
import static dev.pergola.soak.crash.Chore.CHECKPOINT;
import static dev.pergola.soak.crash.Chore.CLOSE;
import static dev.pergola.soak.crash.Chore.COMPACT;
import static dev.pergola.soak.crash.Chore.CREATE_INDEX;
import static dev.pergola.soak.crash.Chore.DAMAGE;
import static dev.pergola.soak.crash.Chore.DROP_INDEX;
import static dev.pergola.soak.crash.Chore.REPAIR;
import static dev.pergola.soak.crash.Chore.RESTORE;
import static dev.pergola.soak.crash.Moment.InJava.ENTRY;
import static dev.pergola.soak.crash.Moment.InJava.RETURN;
import static dev.pergola.soak.crash.Moment.InJava.SOON;
import static dev.pergola.soak.crash.Moment.rename;
import static dev.pergola.soak.crash.Moment.sync;
import static dev.pergola.soak.crash.Moment.unlink;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a child is killed, and what it must do to get there. A stage whose method has been renamed is never reached,
 * which fails the run.
 *
 * @param breakpoint null for a random moment, at which no debugger is attached
 */
record Stage(String name, @Nullable Breakpoint breakpoint, Moment moment, List<Chore> chores) {
    static final Stage RANDOM = new Stage("random", null, SOON, List.of());

    private static final Breakpoint COMMIT = write(".GroupCommit").calls(1, 40);
    private static final Breakpoint PUBLISH =
            at(".Snapshots", "publish").within(".GroupCommit").calls(1, 40);
    private static final Breakpoint PAGES = write(".FoldSchedule").calls(1, 3);
    private static final Breakpoint FLUSH = at("DbStore", "flush");
    private static final Breakpoint MERGE = at("DbStore", "compact");
    private static final Breakpoint BACKUP_RENAME =
            at(".DurableFiles", "rename").within(".Backup");
    private static final Breakpoint RESTORE_RENAME =
            at(".StagedFolder", "publish").within(".Restore");
    private static final Breakpoint MEND = write(".Repair").calls(1, 4);
    private static final Breakpoint EVENT = at(".Journal", "append").calls(1, 20);

    /** The system keyspace is opened first, and then a graph's. */
    private static final Breakpoint OPEN = at("DbEngine", "openStore").calls(2, 2);

    static final List<Stage> PLACED = List.of(
            of("commit-before-append", COMMIT, ENTRY),
            of("commit-appended-before-sync", COMMIT, sync(1, 1)),
            of("commit-synced-before-publish", COMMIT, RETURN),
            of("commit-published-before-reply", PUBLISH, RETURN),
            of("pages-before-append", PAGES, ENTRY),
            of("pages-appended-before-sync", PAGES, sync(1, 1)),
            of("pages-synced-before-publish", PAGES, RETURN),
            of("index-build", write(".IndexBuild").calls(1, 3), RETURN, DROP_INDEX, CREATE_INDEX),
            of("index-drop", write(".IndexRemoval"), RETURN, CREATE_INDEX, DROP_INDEX),
            of("checkpoint-before", FLUSH, ENTRY, CREATE_INDEX, CHECKPOINT),
            of("checkpoint-first-sync", FLUSH, sync(1, 1).withOthersHeld(), CHECKPOINT),
            of("checkpoint-second-sync", FLUSH, sync(2, 2).withOthersHeld(), CHECKPOINT),
            of("checkpoint-deleting-log", FLUSH, unlink(1), CHECKPOINT),
            of("checkpoint-before-folder-sync", FLUSH, RETURN, DROP_INDEX, CHECKPOINT),
            of("compact-syncs", MERGE, sync(1, 2).withOthersHeld(), COMPACT),
            of("compact-merged", MERGE, RETURN, COMPACT),
            of("compact-deleting-files", FLUSH.calls(2, 2), unlink(2), COMPACT),
            of("backup-copying", at(".KeyFileWriter", "endBlock").calls(1, 3), RETURN, BACKUP),
            of("backup-before-manifest", at(".BackupManifest", "toBytes"), ENTRY, BACKUP),
            of("backup-before-rename", BACKUP_RENAME, ENTRY, BACKUP),
            of("backup-renamed", BACKUP_RENAME, RETURN, BACKUP),
            of("restore-loading", at(".KeyFileReader", "readBlock").calls(1, 2), RETURN, BACKUP, RESTORE),
            of("restore-checking", at(".Restore", "check").calls(1, 2), ENTRY, BACKUP, RESTORE),
            of("restore-before-marker", at(".FormatMarker", "publish"), ENTRY, BACKUP, RESTORE),
            of("restore-before-rename", RESTORE_RENAME, ENTRY, BACKUP, RESTORE),
            of("restore-renamed", RESTORE_RENAME, RETURN, BACKUP, RESTORE),
            of("repair-before-event", EVENT, ENTRY, REPAIR, REPAIR),
            of("repair-event-stored", EVENT, RETURN, DAMAGE, REPAIR, REPAIR),
            of("repair-before-step", MEND, ENTRY, DAMAGE, REPAIR, REPAIR),
            of("repair-step-before-sync", MEND, sync(1, 1).withOthersHeld(), DAMAGE, REPAIR, REPAIR),
            of("repair-step-stored", MEND, RETURN, DAMAGE, REPAIR, REPAIR),
            of("repair-snapshot-stored", at(".Journal", "saveSnapshot"), RETURN, DAMAGE, REPAIR, REPAIR, REPAIR),
            of(
                    "close-before-rename",
                    at(".DurableFiles", "rename").within(".CleanClose").calls(1, 2),
                    ENTRY,
                    CLOSE),
            of("recovery-tails-cut", at(".Recovery", "dropTornTails").calls(1, 2), RETURN),
            of("recovery-syncs", OPEN, sync(1, 2)),
            of("recovery-before-rename", OPEN, rename()),
            of("recovery-deleting-files", OPEN, unlink(2)),
            of("recovery-before-folder-sync", OPEN, RETURN),
            of("recovery-random", OPEN.calls(1, 2), SOON));

    private static Stage of(String name, Breakpoint breakpoint, Moment moment, Chore... chores) {
        return new Stage(name, breakpoint, moment, List.of(chores));
    }
}
