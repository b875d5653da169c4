package dev.pergola;

import dev.pergola.actors.Database;
import dev.pergola.actors.DatabaseBackup;
import dev.pergola.actors.Inspection;
import dev.pergola.actors.Survey;
import dev.pergola.operations.Activity;
import dev.pergola.operations.Approvals;
import dev.pergola.operations.DatabaseCheck;
import dev.pergola.operations.Operations;
import dev.pergola.operations.Overview;
import dev.pergola.operations.Progress;
import dev.pergola.storage.backup.BackupSummary;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The operations of a database in this process, on their callers' threads. */
final class EmbeddedOperations implements Operations {
    private final Supplier<Database> database;
    private final Supplier<Database> writable;

    /** The suppliers throw once this open of the database is closed, and the second also if it is read-only. */
    EmbeddedOperations(Supplier<Database> database, Supplier<Database> writable) {
        this.writable = writable;
        this.database = database;
    }

    @Override
    public DatabaseCheck check(@Nullable String graph, Progress progress) {
        return run(writable, open -> new Inspection(open, progress).check(graph));
    }

    @Override
    public Activity activity() {
        return run(database, Database::activity);
    }

    @Override
    public List<String> unfinishedJobs() {
        return run(database, open -> open.jobs().unfinished());
    }

    @Override
    public BackupSummary backup(Path to, Progress progress) {
        return run(writable, open -> DatabaseBackup.toFolder(open, to, progress));
    }

    @Override
    public void streamBackup(OutputStream to) {
        run(writable, open -> DatabaseBackup.toStream(open, to));
    }

    @Override
    public Overview overview() {
        return run(database, Survey::of);
    }

    @Override
    public Approvals approvals() {
        return new EmbeddedApprovals(writable);
    }

    private static <T> T run(Supplier<Database> database, Function<Database, T> operation) {
        Database open = database.get();
        return EmbeddedPergola.coded(() -> operation.apply(open));
    }
}
