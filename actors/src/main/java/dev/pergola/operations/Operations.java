package dev.pergola.operations;

import dev.pergola.operations.MaintenanceStep.Action;
import dev.pergola.storage.backup.BackupSummary;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Work on a whole database, beside its reads and commits. Thread-safe. Each call blocks, in memory that does not grow
 * with the database, and ends with {@code cancelled} if its thread is interrupted. Where a graph may be named, null
 * means all of them.
 */
public interface Operations {
    default DatabaseCheck check() {
        return check(null, Progress.NONE);
    }

    /** Reads every block of the files, and checks every invariant on one snapshot of each graph. Changes nothing. */
    DatabaseCheck check(@Nullable String graph, Progress progress);

    default List<RepairSummary> repair() {
        return repair(null, Progress.NONE);
    }

    /**
     * Makes adjacency, label lists, indexes, pages and counts agree with the records again, between commits. A graph's
     * repair is a job: once begun it goes on even if this call is cancelled, and resumes when the database is next
     * opened. A call that finds one unfinished waits for that one.
     */
    default List<RepairSummary> repair(@Nullable String graph, Progress progress) {
        return approvals().stageAndApprove(Action.REPAIR, graph, "", progress).repairs();
    }

    /** What the database holds and does. It reads no elements, except to sample a graph that has no statistics. */
    Overview overview();

    /** Repair, checkpoint and compact in two steps. Their calls here take both, so an interrupt ends only their wait. */
    Approvals approvals();

    /** What callers hold right now. */
    Activity activity();

    /** The jobs that have begun and not ended, such as "repair main". */
    List<String> unfinishedJobs();

    default DiskUse checkpoint() {
        return checkpoint(null, Progress.NONE);
    }

    /** Moves the logs into tables, so that the next open replays nothing. Reads and commits go on. */
    default DiskUse checkpoint(@Nullable String graph, Progress progress) {
        return Objects.requireNonNull(approvals()
                .stageAndApprove(Action.CHECKPOINT, graph, "", progress)
                .disk());
    }

    default DiskUse compact() {
        return compact(null, Progress.NONE);
    }

    /** Rewrites the files without what was overwritten or deleted. */
    default DiskUse compact(@Nullable String graph, Progress progress) {
        return Objects.requireNonNull(
                approvals().stageAndApprove(Action.COMPACT, graph, "", progress).disk());
    }

    default BackupSummary backup(Path to) {
        return backup(to, Progress.NONE);
    }

    /**
     * Copies every commit acknowledged so far. The backup appears whole and synced, or not at all.
     *
     * @param to a missing or empty folder on the caller's machine
     */
    BackupSummary backup(Path to, Progress progress);

    /** Writes a backup as a ZIP archive, which unpacks to a backup's folder. Leaves the stream open. */
    void streamBackup(OutputStream to);
}
