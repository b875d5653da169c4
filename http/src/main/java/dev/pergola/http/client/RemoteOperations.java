package dev.pergola.http.client;

import dev.pergola.http.wire.Operation;
import dev.pergola.http.wire.RecordForm;
import dev.pergola.operations.Activity;
import dev.pergola.operations.Approvals;
import dev.pergola.operations.BackupStages;
import dev.pergola.operations.DatabaseCheck;
import dev.pergola.operations.Operations;
import dev.pergola.operations.Overview;
import dev.pergola.operations.Progress;
import dev.pergola.storage.backup.BackupArchive;
import dev.pergola.storage.backup.BackupSummary;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** The operations of a database on a server. An interrupt hangs up. */
final class RemoteOperations implements Operations {
    private final Transport transport;

    RemoteOperations(Transport transport) {
        this.transport = transport;
    }

    @Override
    public DatabaseCheck check(@Nullable String graph, Progress progress) {
        return run(Operation.CHECK, graph, progress);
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
    public BackupSummary backup(Path to, Progress progress) {
        return download(archive -> BackupArchive.receive(
                archive,
                to,
                bytes -> progress.advanced("received " + (bytes >> 20) + " MiB", Progress.UNKNOWN),
                new BackupStages(progress, Map.of()),
                Thread.currentThread()::isInterrupted));
    }

    @Override
    public void streamBackup(OutputStream to) {
        download(archive -> {
            BackupArchive.relay(archive, to);
            return to;
        });
    }

    @Override
    public Overview overview() {
        return transport.json(Request.get("/overview"), reply -> RecordForm.read(reply, Overview.class));
    }

    @Override
    public Approvals approvals() {
        return new RemoteApprovals(transport);
    }

    private <T> T run(Operation<T> operation, @Nullable String graph, Progress progress) {
        return transport.lastLine(
                request(operation.name()).parameter("graph", graph), line -> operation.read(line, progress));
    }

    private <T> T download(IOFunction<InputStream, T> reader) {
        return transport.stream(request(Operation.BACKUP).accepting(Operation.BACKUP_MEDIA_TYPE), reply -> {
            try (InputStream archive = reply.body()) {
                return reader.apply(archive);
            }
        });
    }

    private static Request request(String name) {
        return Request.post("/operations/" + name, Request.Effect.PASSING).inDoubt("It is safe to run again.");
    }
}
