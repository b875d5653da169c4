package dev.pergola.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import dev.pergola.storage.error.CodedException;
import dev.pergola.storage.graph.Snapshot;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpillTest {
    private static final Budget SMALL = Budget.DEFAULT.with(Limit.MEMORY, 800_000);
    private static final String ROWS = "MATCH p = (a:V)-[e:E]->(b) FOR k IN [1, 2.0, 2, 'x', NULL] ";

    private static TestGraph graph;
    private static QueryEngine spilling;
    private static Path scratch;

    @BeforeAll
    static void load(@TempDir Path folder) throws IOException {
        Random random = new Random(1);
        graph = new TestGraph(folder.resolve("graph"))
                .load(
                        1500,
                        Stream.generate(() ->
                                        new int[] {random.nextInt(1500), random.nextInt(1500), random.nextInt(50)})
                                .limit(4000)
                                .toList());
        scratch = folder.toRealPath().resolve("scratch");
        spilling = new QueryEngine(graph.pool, scratch);
    }

    @AfterAll
    static void close() {
        graph.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ROWS + "RETURN a.id, b.id, k ORDER BY e.w DESC, k",
                ROWS + "RETURN a.id, k ORDER BY b.id OFFSET 100 LIMIT 9000",
                ROWS + "LET v = [p, k] ORDER BY e.w RETURN nodes(v[0])[1].id, element_id(edges(v[0])[0]), v[1]",
                ROWS + "LET v = {t: DATETIME '2024-05-17T09:30:00Z', a: a} ORDER BY e.w RETURN v.t, v.a.id",
                ROWS + "ORDER BY e.w RETURN DISTINCT a.id, b.id % 7, k",
                ROWS + "RETURN a.id, b.id % 7, k, count(*), sum(e.w / 3.0), min(b.id), count(DISTINCT e.w)",
                ROWS + "RETURN count(DISTINCT [a, b, k]), sum(DISTINCT a.id * 1500 + b.id)",
                ROWS + "RETURN k, count(DISTINCT e)",
                ROWS + "RETURN median(a.id * 1500 + b.id), percentile_disc([k, e.w], 0.3), percentile_cont(e.w, 1)",
                ROWS
                        + "RETURN e.w, percentile_cont(DISTINCT a.id / 7.0, 0.37), percentile_disc(k, 0), median(NULLIF(b.id, e.w))",
                ROWS + "RETURN e, k, count(*) AS n NEXT RETURN DISTINCT e.w, element_id(e), n ORDER BY n, e.w",
                ROWS + "RETURN a.id AS x, k EXCEPT ALL " + ROWS + "RETURN b.id AS x, k",
                "FOR i IN [0, 1] RETURN COUNT { " + ROWS + "RETURN DISTINCT a.id + i, b, k }"
            })
    void givesTheSameRowsInTheSameOrder(String text) {
        assertThat(graph.failure(text, Map.of(), SMALL)).startsWith("budget_exceeded");
        List<String> expected = graph.rows(text);
        assertThat(expected).isNotEmpty();
        try (Snapshot snapshot = graph.store.acquire()) {
            Plan plan = graph.plan(text);
            assertThat(graph.drain(plan, spilling.start(plan, snapshot.reader(), Map.of(), SMALL)))
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"end", "close", "cancel", "error"})
    void removesItsFileAtEveryEnding(String ending) {
        assumeTrue(new File("/proc/self/fd").isDirectory());
        String text = ROWS + "ORDER BY a.id RETURN 1 / (a.id - " + (ending.equals("error") ? 1400 : 2000) + ")";
        try (Snapshot snapshot = graph.store.acquire()) {
            Plan plan = graph.plan(text);
            QueryRun run = spilling.start(plan, snapshot.reader(), Map.of(), SMALL);
            while (run.advance(0).size() == 0) {
                assertThat(run.done()).isFalse();
            }
            assertThat(openScratchFiles()).isEqualTo(1);
            switch (ending) {
                case "end" -> graph.drain(plan, run);
                case "close" -> run.close();
                default -> {
                    if (ending.equals("cancel")) {
                        run.cancel();
                    }
                    assertThatThrownBy(() -> graph.drain(plan, run)).isInstanceOf(CodedException.class);
                }
            }
        }
        assertThat(openScratchFiles()).isZero();
        assertThat(scratch).isEmptyDirectory();
    }

    private static long openScratchFiles() {
        return Arrays.stream(new File("/proc/self/fd").listFiles())
                .filter(link -> {
                    try {
                        return Files.readSymbolicLink(link.toPath()).startsWith(scratch);
                    } catch (IOException closedMeanwhile) {
                        return false;
                    }
                })
                .count();
    }
}
