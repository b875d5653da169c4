package dev.pergola.http.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.query.budget.MemoryPool;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BodyMemoryTest {
    @Test
    void aBodyIsRefusedWhileThereIsNoRoomForItsValues(@TempDir Path folder) {
        MemoryPool pool = MemoryPool.PROCESS;
        Map<String, ?> objects =
                Map.of("query", "RETURN size($e)", "params", Map.of("e", Collections.nCopies(20_000, Map.of("a", 1))));
        Map<String, ?> text = Map.of("query", "RETURN $t IS NULL", "params", Map.of("t", "{\"a\":1},".repeat(20_000)));
        try (TestServer server = new TestServer(TestServer.OPTIONS, folder.resolve("db"))) {
            long taken = pool.capacity() - (2 << 20);
            TestServer.await("the pool is free", () -> pool.used() == 0);
            assertThat(pool.tryTake(taken)).isTrue();
            try {
                HttpResponse<String> refused = TestServer.send(server.post(objects));
                assertThat(TestServer.assertProblem(refused, 503, "overloaded")).contains("body");
                assertThat(TestServer.send(server.post(text)).statusCode()).isEqualTo(200);
            } finally {
                pool.giveBack(taken);
            }
            assertThat(TestServer.send(server.post(objects)).body()).contains("[[20000]]");
            TestServer.await("the body's memory is given back", () -> pool.used() == 0);
        }
    }
}
