package dev.pergola;

import dev.pergola.access.Tokens;
import dev.pergola.actors.CallOptions;
import dev.pergola.actors.Conversation;
import dev.pergola.actors.Database;
import dev.pergola.actors.Failures;
import dev.pergola.actors.GraphLoad;
import dev.pergola.actors.OpenDatabases;
import dev.pergola.actors.SnapshotExport;
import dev.pergola.actors.TableLoad;
import dev.pergola.operations.Jobs;
import dev.pergola.operations.Operations;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import dev.pergola.storage.error.ErrorCode;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One open of a database in this process. */
final class EmbeddedPergola extends EmbeddedStatements implements Pergola {
    private final OpenDatabases.Share share;

    EmbeddedPergola(Path folder, Settings settings) {
        this(coded(() -> OpenDatabases.open(folder, settings.shared())), settings);
    }

    private EmbeddedPergola(OpenDatabases.Share share, Settings settings) {
        super(new Caller(
                Conversation.ofSeparateCalls(share.database()),
                new CallOptions(null, settings.budget(), null, settings.readOnly(), settings.textCeiling()),
                new AtomicBoolean()));
        this.share = share;
    }

    @Override
    public Session session() {
        checkOpen();
        return new EmbeddedSession(caller.in(Conversation.session(share.database())));
    }

    @Override
    public Graph graph(String name) {
        return graph().with(QueryOptions.DEFAULT.withGraph(Objects.requireNonNull(name, "name")));
    }

    @Override
    public Graph graph() {
        return new EmbeddedGraph(caller);
    }

    @Override
    public Operations operations() {
        return new EmbeddedOperations(this::database, () -> writable("Maintenance"));
    }

    @Override
    public Jobs jobs() {
        return new EmbeddedJobs(this::database, () -> writable("Changing a job"));
    }

    @Override
    public Tokens tokens() {
        return new EmbeddedTokens(() -> writable("Managing tokens"));
    }

    @Override
    public List<String> graphs() {
        checkOpen();
        return coded(share.database()::graphNames);
    }

    @Override
    public ImportSummary importFiles(@Nullable String graph, ImportRequest request, ImportProgress progress) {
        Database database = writable("An import");
        if (graph != null && request.table() != null) {
            throw new PergolaException(
                    ErrorCode.INVALID_ARGUMENT, "A table belongs to no graph. Name only one of the two.");
        }
        return coded(() -> request.table() == null
                ? GraphLoad.run(database, graph, request, progress)
                : TableLoad.importFile(database, request, progress));
    }

    @Override
    public Export export(@Nullable String graph, ExportFormat format) {
        checkOpen();
        return coded(() -> new EmbeddedExport(SnapshotExport.open(share.database(), graph), format));
    }

    @Override
    public void close() {
        if (caller.closed().compareAndSet(false, true)) {
            coded(() -> {
                share.release();
                return share;
            });
        }
    }

    private Database database() {
        checkOpen();
        return share.database();
    }

    /** The database, unless this open of it is read-only. */
    private Database writable(String purpose) {
        if (caller.defaults().readOnly()) {
            throw new PergolaException(Failures.forbidden(purpose));
        }
        return database();
    }

    private void checkOpen() {
        caller.checkOpen();
    }

    static <T> T coded(Supplier<T> action) {
        try {
            return action.get();
        } catch (RuntimeException | StackOverflowError | OutOfMemoryError thrown) {
            throw new PergolaException(Failures.coded(thrown));
        }
    }
}
