package dev.pergola.http.server;

import dev.pergola.Pergola;
import dev.pergola.knowledge.KnowledgeTest;
import org.junit.jupiter.api.AfterEach;

/** The knowledge contract through the Java client. */
class RemoteKnowledgeTest extends KnowledgeTest {
    private TestServer server;

    @Override
    protected Pergola open() {
        server = new TestServer(folder.resolve("db"));
        return server.client();
    }

    @AfterEach
    void stopServing() {
        server.close();
    }
}
