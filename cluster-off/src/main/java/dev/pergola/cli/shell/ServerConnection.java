package dev.pergola.cli.shell;

import dev.pergola.QueryOptions;
import dev.pergola.Row;
import dev.pergola.Rows;
import dev.pergola.Session;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.client.RemoteDatabase;
import dev.pergola.query.syntax.ParsedStatement;
import dev.pergola.query.syntax.QueryParser;
import dev.pergola.query.syntax.Statement;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A server keeps nothing between requests. So the graph in use is named in each, and a transaction is held here until
 * its {@code COMMIT} and then sent whole.
 */
final class ServerConnection implements Connection {
    private final RemoteDatabase server;
    private final List<String> held = new ArrayList<>();
    private final Map<String, @Nullable Object> heldParameters = new HashMap<>();
    private QueryOptions options;
    private @Nullable String graphAfterCommit;

    ServerConnection(Endpoint endpoint, QueryOptions options) {
        this.server = new RemoteDatabase(endpoint);
        this.options = options;
    }

    @Override
    public void run(String text, Map<String, ?> parameters, Consumer<Rows> eachResult, Consumer<String> notes) {
        for (ParsedStatement parsed : QueryParser.parse(text)) {
            Statement statement = parsed.statement();
            if (held.isEmpty() && !(statement instanceof Statement.StartTransaction)) {
                send(parsed.text(), parameters, eachResult);
                options = statement instanceof Statement.Use use
                        ? options.withGraph(use.graph().text())
                        : options;
            } else if (statement instanceof Statement.Rollback) {
                close();
            } else {
                hold(parsed, parameters);
                if (statement instanceof Statement.Commit) {
                    commit(eachResult);
                }
            }
        }
        if (!held.isEmpty()) {
            notes.accept("Held until COMMIT: a server takes a transaction whole.");
        }
    }

    @Override
    public Row describeGraph() {
        try (Rows rows = server.query("DESCRIBE GRAPH", Map.of(), QueryOptions.DEFAULT.withGraph(graph()))) {
            return rows.toList().get(0);
        }
    }

    @Override
    public @Nullable String graph() {
        return options.graph();
    }

    @Override
    public Session.State state() {
        return held.isEmpty() ? Session.State.AUTO_COMMIT : Session.State.IN_TRANSACTION;
    }

    @Override
    public void close() {
        held.clear();
        heldParameters.clear();
        graphAfterCommit = null;
    }

    private void hold(ParsedStatement parsed, Map<String, ?> parameters) {
        heldParameters.forEach((name, value) -> {
            if (!Objects.equals(value, parameters.get(name))) {
                throw new CodedException(
                        ErrorCode.INVALID_ARGUMENT,
                        "Through a server, $" + name
                                + " has one value for a whole transaction. Set it back, or ROLLBACK.");
            }
        });
        heldParameters.putAll(parameters);
        held.add(parsed.text());
        graphAfterCommit =
                parsed.statement() instanceof Statement.Use use ? use.graph().text() : graphAfterCommit;
    }

    private void commit(Consumer<Rows> eachResult) {
        try {
            send(String.join(";\n", held), heldParameters, eachResult);
            options = graphAfterCommit == null ? options : options.withGraph(graphAfterCommit);
        } finally {
            close();
        }
    }

    private void send(String text, Map<String, ?> parameters, Consumer<Rows> eachResult) {
        try (Rows rows = server.query(text, parameters, options)) {
            eachResult.accept(rows);
        }
    }
}
