package dev.pergola.http.client;

import dev.pergola.Export;
import dev.pergola.Graph;
import dev.pergola.Pergola;
import dev.pergola.PergolaException;
import dev.pergola.QueryOptions;
import dev.pergola.Session;
import dev.pergola.access.Role;
import dev.pergola.access.Tokens;
import dev.pergola.actors.Failures;
import dev.pergola.operations.Jobs;
import dev.pergola.operations.Operations;
import dev.pergola.query.export.ExportFormat;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.ImportSummary;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A database on a server. Closing it ends its calls, cursors and sessions, and nobody else's. */
final class RemotePergola extends RemoteStatements implements Pergola {
    private final Role role;

    RemotePergola(Transport transport, QueryOptions defaults, Role role) {
        super(transport, Scope.NONE, defaults);
        this.role = role;
    }

    @Override
    public Session session() {
        transport.checkOpen();
        return new RemoteSession(transport, defaults);
    }

    @Override
    public Graph graph(String name) {
        return graph().with(QueryOptions.DEFAULT.withGraph(Objects.requireNonNull(name, "name")));
    }

    @Override
    public Graph graph() {
        return new RemoteGraph(transport, defaults);
    }

    @Override
    public Operations operations() {
        return new RemoteOperations(transport);
    }

    @Override
    public Jobs jobs() {
        return new RemoteJobs(transport);
    }

    @Override
    public Tokens tokens() {
        return new RemoteTokens(transport);
    }

    @Override
    public List<String> graphs() {
        return transport.json(Request.get("/graphs"), reply -> reply.texts("graphs"));
    }

    @Override
    public ImportSummary importFiles(@Nullable String graph, ImportRequest request, ImportProgress progress) {
        if (role == Role.READ) {
            // The server's own refusal would be read only after all the files had been sent.
            throw new PergolaException(Failures.forbidden("An import"));
        }
        return new RemoteFiles(transport).importFiles(graph, request, progress);
    }

    @Override
    public Export export(@Nullable String graph, ExportFormat format) {
        return new RemoteFiles(transport).export(graph, format);
    }

    @Override
    public void close() {
        transport.close();
    }
}
