package dev.pergola.http.client;

import dev.pergola.QueryOptions;
import dev.pergola.Result;
import dev.pergola.Rows;
import dev.pergola.Statements;
import dev.pergola.Steps;
import dev.pergola.http.wire.QueryRequest;
import dev.pergola.http.wire.ReplyFormat;
import dev.pergola.http.wire.ReplyReader;
import dev.pergola.query.budget.Limit;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;

/** Runs texts on a server. */
abstract class RemoteStatements implements Statements {
    final Transport transport;
    final Scope scope;
    final QueryOptions defaults;

    RemoteStatements(Transport transport, Scope scope, QueryOptions defaults) {
        this.transport = transport;
        this.scope = scope;
        this.defaults = defaults;
    }

    @Override
    public final Result execute(String text, Map<String, ?> parameters, QueryOptions options) {
        return call(text, parameters, options, Transport.JSON).await(ReplyReader::readWhole);
    }

    @Override
    public final CompletionStage<Result> executeAsync(String text, Map<String, ?> parameters, QueryOptions options) {
        return call(text, parameters, options, Transport.JSON)
                .json(ReplyReader::readWhole)
                .later();
    }

    @Override
    public final Rows query(String text, Map<String, ?> parameters, QueryOptions options) {
        return new RemoteRows(queryAsync(text, parameters, options));
    }

    @Override
    public final RemoteAsyncRows queryAsync(String text, Map<String, ?> parameters, QueryOptions options) {
        return new RemoteAsyncRows(call(text, parameters, options, ReplyFormat.NDJSON_MEDIA_TYPE));
    }

    @Override
    public final Steps steps(String text, Map<String, ?> parameters, QueryOptions options) {
        transport.checkOpen();
        QueryRequest query = new QueryRequest(text, new HashMap<>(parameters), true);
        StatementText statements = new StatementText(text);
        return new RemoteSteps(transport, scope.running(statements), statements, () -> request(query, options));
    }

    /** The defaults, with what the options set. */
    final QueryOptions resolve(QueryOptions options) {
        String graph = options.graph() != null ? options.graph() : defaults.graph();
        QueryOptions resolved =
                defaults.withGraph(graph != null ? graph : scope.graph()).withRequestId(options.requestId());
        for (Map.Entry<Limit, Long> limit : options.limits().entrySet()) {
            resolved = resolved.withLimit(limit.getKey(), limit.getValue());
        }
        return resolved;
    }

    private Call call(String text, Map<String, ?> parameters, QueryOptions options, String replyType) {
        QueryRequest query = new QueryRequest(
                Objects.requireNonNull(text, "text"), Objects.requireNonNull(parameters, "parameters"), false);
        return Call.of(
                transport,
                scope.running(new StatementText(text)),
                () -> request(query, options).accepting(replyType));
    }

    private Request request(QueryRequest query, QueryOptions options) {
        return Request.post("/query", Request.Effect.COMMIT)
                .withEffect(() -> new StatementText(query.query()).effect(options))
                .body(query.write(resolve(options)));
    }
}
