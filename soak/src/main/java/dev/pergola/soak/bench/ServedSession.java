package dev.pergola.soak.bench;

import dev.pergola.Settings;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.access.Token;
import dev.pergola.http.client.PergolaClient;
import dev.pergola.http.server.Server;
import dev.pergola.http.server.ServerOptions;
import dev.pergola.soak.data.Dataset;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** A server in this process, and one caller of it on loopback. */
record ServedSession(Server server, Contender.Session caller) implements Contender.Session {
    static ServedSession throughClient(Dataset dataset, Path store) throws IOException {
        Token token = Token.generate();
        Server server = serve(store, token);
        Endpoint endpoint = new Endpoint(server.urls().get(0), token);
        return new ServedSession(
                server, new StatementSession(PergolaClient.connect(endpoint, Settings.DEFAULT), dataset));
    }

    static ServedSession throughHttp(Dataset dataset, Path store) throws IOException {
        Token token = Token.generate();
        Server server = serve(store, token);
        KeptConnection connection =
                new KeptConnection(server.address(), server.urls().get(0).getPath() + "/query", token);
        return new ServedSession(server, new Posts(connection, Statement.textsOn(dataset, Statement::text)));
    }

    static Server serve(Path store, Token token) throws IOException {
        return Server.start(
                List.of(store),
                ServerOptions.DEFAULT.with("port", 0).with("queries.slow", "1m").withAdminToken(token));
    }

    @Override
    public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
        caller.run(statement, parameters, values);
    }

    @Override
    public void close() throws IOException {
        try (server) {
            caller.close();
        }
    }

    /** Writing the request and parsing the reply are part of the time. */
    private record Posts(KeptConnection connection, Function<Statement, String> textOf) implements Contender.Session {
        private record Reply(List<List<Object>> rows, Map<String, Object> stats) {}

        @Override
        public void run(Statement statement, Map<String, Object> parameters, Consumer<Object> values) {
            try {
                String request = Json.text(Map.of("query", textOf.apply(statement), "params", parameters));
                Reply reply = Json.read(connection.post(request, "application/json"), Reply.class);
                reply.rows.forEach(row -> row.forEach(cell -> values.accept(Json.valueOf(cell))));
                if (statement.writes()) {
                    values.accept(reply.stats.get("edgesCreated"));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        @Override
        public void close() throws IOException {
            connection.close();
        }
    }
}
