package dev.pergola.actors;

import dev.pergola.Pergola;
import dev.pergola.Settings;
import dev.pergola.http.access.Endpoint;
import dev.pergola.http.access.Token;
import dev.pergola.http.client.PergolaClient;
import dev.pergola.http.server.Server;
import dev.pergola.http.server.ServerOptions;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Nested;

/** The suites of the embedded API, unchanged, with a client and a server between them and the database. */
class ThroughTheClientTest {
    @BeforeAll
    static void useTheClient() {
        Fixture.opener = ThroughTheClientTest::serveAndConnect;
    }

    @AfterAll
    static void useTheEmbeddedApi() {
        Fixture.opener = Pergola::open;
    }

    @Nested
    class Scripts extends ScriptTest {}

    @Nested
    class Transactions extends TransactionStatementsTest {}

    @Nested
    class RequestIds extends RequestIdTest {}

    @Nested
    class Reads extends TypedReadsTest {}

    @Nested
    class Writes extends TypedWritesTest {}

    @Nested
    class Tables extends TablesTest {}

    @Nested
    class NewGraphImports extends GraphLoadTest {}

    @Nested
    class BatchedImports extends BatchedImportTest {}

    @Nested
    class RepeatedImports extends RepeatedImportTest {}

    @Nested
    class TableImports extends TableImportTest {}

    @Nested
    class Exports extends ExportTest {}

    @Nested
    class Upkeep extends OperationsTest {}

    /** The first open of a folder decides its settings. Closing the result closes all three. */
    private static Pergola serveAndConnect(Path folder, Settings settings) {
        Pergola first = Pergola.open(folder, settings);
        Token token = Token.generate();
        Server server = Server.start(
                List.of(folder),
                ServerOptions.DEFAULT
                        .with("port", 0)
                        .with("grace", 0)
                        .with("queries.slow", "1h")
                        .withAdminToken(token));
        Pergola client = PergolaClient.connect(new Endpoint(server.urls().get(0), token), settings);
        return (Pergola) Proxy.newProxyInstance(
                Pergola.class.getClassLoader(), new Class<?>[] {Pergola.class}, (proxy, method, arguments) -> {
                    try {
                        return method.invoke(client, arguments);
                    } catch (InvocationTargetException e) {
                        throw e.getCause();
                    } finally {
                        if (method.getName().equals("close")) {
                            server.close();
                            first.close();
                        }
                    }
                });
    }
}
