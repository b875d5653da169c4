package dev.pergola.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.query.budget.Budget;
import dev.pergola.storage.graph.GraphStore;
import dev.pergola.storage.keyspace.leveldb.LevelDbKeyspace;
import dev.pergola.storage.model.PageGeometry;
import dev.pergola.storage.page.PageCache;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UncachedPagesTest {
    /** As after a kill, no page is stored. Every other edge then has a column packed from 2,000 records. */
    @Test
    void aTimeoutDoesNotWaitForABatchThatLoadsAPageForEachRow(@TempDir Path folder) {
        try (TestGraph graph = new TestGraph(folder)) {
            graph.load(
                    2000,
                    IntStream.range(0, 4000)
                            .mapToObj(i -> new int[] {i % 2 * 1999, i / 2, i})
                            .toList());
            graph.rows("FOR i IN [0, 1999] MATCH (a:V {id: i}) INSERT (a)-[:E]->(a)");
        }
        GraphStore uncached = GraphStore.open(LevelDbKeyspace.open(folder), new PageCache(0), PageGeometry.DEFAULT);
        try (TestGraph graph = new TestGraph(uncached)) {
            String query = "FOR e IN $ids MATCH (a:V {id: e % 2 * 1999})-[r]->(:V {id: 7}) RETURN sum(r.w)";
            graph.plan(query);
            long start = System.nanoTime();

            String failure = graph.failure(
                    query, Map.of("ids", TestGraph.range(100_000)), Budget.DEFAULT.withTimeout(Duration.ofMillis(200)));

            assertThat(failure).startsWith("timeout: ");
            assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(2));
        }
    }
}
