package dev.pergola.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.Pergola;
import dev.pergola.operations.StorageTraffic;
import dev.pergola.query.budget.Counters;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CountersTest {
    @TempDir
    Path folder;

    @Test
    void candidatesAreWhatASeekOrAScanGaveBeforeAnyFilter() {
        try (Pergola db = Pergola.open(folder)) {
            db.execute("CREATE UNIQUE INDEX p_id ON VERTEX P (id)", Map.of());
            db.execute(
                    "FOR i IN $ids INSERT (p:P {id: i, twice: 2 * i})-[:R]->(:Q), (p)-[:R]->(:Q)",
                    Map.of("ids", LongStream.range(0, 300).boxed().toList()));

            Counters sought = counters(db, "MATCH (:P {id: 7})-[:R]->(q) RETURN q");
            assertThat(sought.candidates()).isEqualTo(1);
            assertThat(sought.examined()).isEqualTo(3);
            assertThat(counters(db, "MATCH (p:P {twice: 14}) RETURN p").candidates())
                    .isEqualTo(300);
            assertThat(counters(db, "MATCH (p:P) RETURN sum(p.twice); MATCH (p:P {id: 1}) RETURN p")
                            .candidates())
                    .isEqualTo(301);
        }
    }

    @Test
    void aStoredValueIsLoggedAndReadBack() {
        StorageTraffic start = StorageTraffic.ofProcess();
        try (Pergola db = Pergola.open(folder)) {
            db.execute("INSERT (:Note {text: $text})", Map.of("text", "x".repeat(100_000)));
        }
        StorageTraffic written = StorageTraffic.ofProcess();
        try (Pergola db = Pergola.open(folder)) {
            db.execute("MATCH (n:Note) RETURN n.text", Map.of());
        }
        assertThat(written.since(start).bytesLogged()).isGreaterThan(100_000);
        assertThat(StorageTraffic.ofProcess().since(written).bytesRead()).isGreaterThan(100_000);
    }

    private static Counters counters(Pergola db, String query) {
        return db.execute(query, Map.of()).summary().counters();
    }
}
