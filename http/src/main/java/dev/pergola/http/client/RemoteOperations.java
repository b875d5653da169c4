package dev.pergola.http.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.pergola.http.wire.Operation;
import dev.pergola.http.wire.ReplyFormat;
import dev.pergola.operations.Activity;
import dev.pergola.operations.BackupStages;
import dev.pergola.operations.DatabaseCheck;
import dev.pergola.operations.DiskUse;
import dev.pergola.operations.Operations;
import dev.pergola.operations.Progress;
import dev.pergola.operations.RepairSummary;
import dev.pergola.storage.backup.BackupArchive;
import dev.pergola.storage.backup.BackupSummary;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The operations of a database on a server. An interrupt hangs up. */
final class RemoteOperations implements Operations {
    private final RemoteDatabase database;

    RemoteOperations(RemoteDatabase database) {
        this.database = database;
    }

    @Override
    public DatabaseCheck check(@Nullable String graph, Progress progress) {
        return run(Operation.CHECK, graph, progress);
    }

    @Override
    public List<RepairSummary> repair(@Nullable String graph, Progress progress) {
        return run(Operation.REPAIR, graph, progress);
    }

    @Override
    public Activity activity() {
        return run(Operation.ACTIVITY, null, Progress.NONE);
    }

    @Override
    public List<String> unfinishedJobs() {
        return run(Operation.UNFINISHED_JOBS, null, Progress.NONE);
    }

    @Override
    public DiskUse checkpoint(@Nullable String graph, Progress progress) {
        return run(Operation.CHECKPOINT, graph, progress);
    }

    @Override
    public DiskUse compact(@Nullable String graph, Progress progress) {
        return run(Operation.COMPACT, graph, progress);
    }

    @Override
    public BackupSummary backup(Path to, Progress progress) {
        return post(
                Operation.BACKUP,
                Operation.BACKUP_MEDIA_TYPE,
                archive -> BackupArchive.receive(
                        archive,
                        to,
                        bytes -> progress.advanced("received " + (bytes >> 20) + " MiB", Progress.UNKNOWN),
                        new BackupStages(progress, Map.of()),
                        Thread.currentThread()::isInterrupted));
    }

    @Override
    public void streamBackup(OutputStream to) {
        post(Operation.BACKUP, Operation.BACKUP_MEDIA_TYPE, archive -> {
            BackupArchive.relay(archive, to);
            return to;
        });
    }

    private <T> T run(Operation<T> operation, @Nullable String graph, Progress progress) {
        String query = graph == null ? "" : "?graph=" + URLEncoder.encode(graph, UTF_8);
        return post(
                operation.name() + query,
                ReplyFormat.NDJSON_MEDIA_TYPE,
                body -> RemoteDatabase.lastLine(body, line -> operation.read(line, progress)));
    }

    private <T> T post(String name, String replyType, RemoteDatabase.Reading<T> reading) {
        return database.post("/operations/" + name, new byte[0], replyType, "It is safe to run again.", body -> {
            try (InputStream interruptible = RemoteDatabase.interruptible(body)) {
                return reading.from(interruptible);
            }
        });
    }
}
