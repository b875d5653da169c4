package dev.pergola.cases;

import dev.pergola.Pergola;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AirRoutesTest {
    @Test
    void givesTheKnownAnswers(@TempDir Path folder) {
        try (Pergola db = Pergola.open(folder)) {
            AirRoutes.check(db, Endpoint.embedded(db));
        }
    }
}
