package dev.pergola.actors;

import static dev.pergola.actors.Fixture.assertFails;
import static dev.pergola.actors.Fixture.await;
import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.QueryOptions;
import dev.pergola.Rows;
import dev.pergola.query.load.EdgeFile;
import dev.pergola.query.load.ImportProgress;
import dev.pergola.query.load.ImportRequest;
import dev.pergola.query.load.VertexFile;
import dev.pergola.storage.disk.DurableFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(60)
class GraphLoadTest extends FreshDatabase {

    @Test
    void theGraphAppearsAtOnceAndRefusesWritesUntilThen() throws IOException {
        for (String graph : List.of("main", "empty")) {
            QueryOptions there = QueryOptions.DEFAULT.withGraph(graph);
            ImportRequest request = request("1,2");
            Set<Object> seenMeanwhile = ConcurrentHashMap.newKeySet();

            db.importFiles(graph, request, (stage, fraction) -> {
                seenMeanwhile.add(db.execute("MATCH (n) RETURN count(n)", Map.of(), there)
                        .single()
                        .get(0));
                assertFails("overloaded", () -> db.execute("INSERT ()", Map.of(), there));
                assertFails("overloaded", () -> db.importFiles(graph, request, ImportProgress.NONE));
            });

            assertThat(seenMeanwhile).containsExactly(0L);
            db.execute("INSERT (:Person {id: 3})", Map.of(), there);
            assertThat(db.execute("MATCH (n:Person) RETURN sum(n.id)", Map.of(), there)
                            .single()
                            .getLong(0))
                    .isEqualTo(6);
            db.execute("CREATE GRAPH IF NOT EXISTS empty");
        }
    }

    @Test
    void theOldGenerationIsDeletedAfterItsLastCursor() throws Exception {
        db.execute("CREATE GRAPH social");
        // More than a cursor reads ahead, in a batch or in the buffers of a socket.
        Map<String, Object> many = Map.of("many", Fixture.numbers(200), "wide", "x".repeat(600));
        try (Rows old = db.query("FOR a IN $many FOR b IN $many RETURN a, b, $wide", many)) {
            db.importFiles(request("1,2"));

            assertThat(fixture.count("Person")).isEqualTo(2);
            assertThat(generations()).hasSize(2);
            assertThat(old.toList()).hasSize(40_000);
        }
        await(() -> generations().size() == 1);
    }

    @Test
    void aFailedImportLeavesNothingAndWritesResume() throws IOException {
        ImportRequest broken = request("1,99");
        assertFails("import_error", () -> db.importFiles(broken));
        assertThat(db.graphs()).isEmpty();
        assertThat(generations()).isEmpty();

        db.execute("CREATE GRAPH social");
        assertFails("import_error", () -> db.importFiles(broken));

        db.execute("INSERT (:Person)");
        assertThat(fixture.count("Person")).isOne();
        assertThat(generations()).hasSize(1);
    }

    private ImportRequest request(String edge) throws IOException {
        return ImportRequest.builder()
                .vertices(VertexFile.of(Files.writeString(folder.resolve("v.csv"), "id\n1\n2\n"), "Person"))
                .edges(EdgeFile.of(Files.writeString(folder.resolve("e.csv"), "from,to\n" + edge + "\n"), "KNOWS"))
                .build();
    }

    private List<String> generations() throws IOException {
        return DurableFiles.names(folder.resolve("db/graphs"));
    }
}
