package dev.pergola.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LargeStatementTest {
    private TestGraph graph;

    @BeforeEach
    void open(@TempDir Path folder) {
        graph = new TestGraph(folder);
    }

    @AfterEach
    void close() {
        graph.close();
    }

    @Test
    void evaluatesLongChainsAndDeepNesting() {
        assertThat(graph.rows("FOR x IN [-1, 19999] FILTER " + repeat(20_000, " OR ", i -> "x = " + i) + " RETURN x"))
                .containsExactly("19999");
        assertThat(graph.rows("FOR x IN [1, 2] RETURN " + repeat(20_000, "+", i -> "x") + " AS n, count(*)"))
                .containsExactly("20000|1", "40000|1");
        assertThat(graph.rows("FOR x IN [1] RETURN " + "(1 + ".repeat(190) + "sum(x)" + ")".repeat(190)))
                .containsExactly("191");
    }

    @Test
    void insertsAndWalksAChainOfTwentyThousand() {
        assertThat(graph.rows(
                        "INSERT " + repeat(20_000, "-[:R]->", i -> "(v" + i + " {n: " + i + "})") + " RETURN v19999.n"))
                .containsExactly("19999");
        assertThat(graph.rows("MATCH ({n: 0})-[e]->{19999}(b) RETURN b.n, count(e)"))
                .containsExactly("19999|19999");
        assertThat(graph.rows("MATCH p = ANY SHORTEST ({n: 0})-[]->+(b) RETURN max(path_length(p))"))
                .containsExactly("19999");
    }

    @Test
    void matchesUpToTheLimitOfPartsOnASmallStack() throws InterruptedException {
        graph.rows("INSERT (a:A {n: 1})-[:R]->(a), (:B)");
        List<String> rows = new ArrayList<>();
        Thread small = new Thread(
                null,
                () -> rows.addAll(
                        graph.rows("MATCH " + repeat(498, "-[]->", i -> "(v" + i + ":A {n: 1})") + " RETURN v0.n")),
                "small stack",
                512 * 1024);
        small.start();
        small.join();
        assertThat(rows).containsExactly("1");
        assertThat(graph.failure("MATCH " + repeat(499, "-[]->", i -> "()") + " RETURN 1"))
                .startsWith("limit_exceeded: ")
                .contains("limit of 500");
    }

    @Test
    void refusesAValueThatIsNestedTooDeeply() {
        String wrap = "[".repeat(150) + "%s" + "]".repeat(150);
        assertThat(graph.failure("LET a = " + wrap.formatted(1) + " RETURN " + wrap.formatted("a")))
                .startsWith("limit_exceeded: ");
    }

    private static String repeat(int count, String separator, IntFunction<String> part) {
        return IntStream.range(0, count).mapToObj(part).collect(Collectors.joining(separator));
    }
}
