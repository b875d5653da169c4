package dev.pergola.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.access.Role;
import dev.pergola.http.access.Token;
import dev.pergola.http.server.Server;
import dev.pergola.http.server.ServerOptions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The driver's suite, with a server's URL in place of the folder. */
class DriverThroughServerTest extends DriverTest {
    private final Token token = Token.generate();
    private Server server;

    @Override
    String url() {
        if (server == null) {
            server = Server.start(
                    List.of(folder),
                    ServerOptions.DEFAULT
                            .with("port", 0)
                            .with("grace", 0)
                            .with("queries.slow", "1h")
                            .withAdminToken(token));
        }
        return "jdbc:pergola:" + server.urls().get(0);
    }

    @Override
    Connection connect(String url) throws SQLException {
        return DriverManager.getConnection(url, "", token.secret());
    }

    @AfterEach
    void stop() {
        server.close();
    }

    @Test
    void aTokenDecidesWhatAConnectionMayDoAndIsNotShown() throws SQLException {
        String secret;
        try (Pergola local = Pergola.open(folder)) {
            secret = local.tokens().create(Role.READ, "").secret();
        }
        try (Connection reader = DriverManager.getConnection(url() + "?token=" + secret)) {
            assertThat(reader.createStatement()
                            .executeQuery("SELECT * FROM item")
                            .next())
                    .isFalse();
            assertThat(stateOf(() -> reader.createStatement().execute("DELETE FROM item")))
                    .isEqualTo("42501");
            assertThat(reader.getMetaData().getURL()).doesNotContain(secret);
        }
        assertThat(stateOf(() -> DriverManager.getConnection(url(), "", "wrong")))
                .isEqualTo("28000");
    }
}
