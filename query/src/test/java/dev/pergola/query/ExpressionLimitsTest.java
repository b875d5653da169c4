package dev.pergola.query;

import static org.assertj.core.api.Assertions.assertThat;

import dev.pergola.query.budget.Budget;
import dev.pergola.query.budget.Limit;
import dev.pergola.query.syntax.QueryParser;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No expression outruns the clock, the memory or the stack. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@SuppressWarnings("NullAway.Init")
final class ExpressionLimitsTest {
    private static TestGraph graph;

    @BeforeAll
    static void open(@TempDir Path folder) {
        graph = new TestGraph(folder);
        graph.rows("INSERT (a:V {id: 1})-[:E]->(a)");
    }

    @AfterAll
    static void close() {
        graph.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "repeat('ab', 100000000)",
                "lpad('a', 100000000)",
                "range(1, 100000000)",
                "replace(repeat('a', 20000), 'a', repeat('b', 20000))",
                "regexp_replace(repeat('a', 20000), '.+', repeat('\\&', 20000))",
                "array_to_string(range(1, 20000), repeat('b', 20000))",
                "split(repeat('a', 500000), '')",
                "to_char(now(), repeat('Month', 150000))",
                "parse_json('[' || repeat('{},', 200000) || '1]')",
                "string_agg('a', repeat('b', 100000))",
                "collect_list(repeat('a', 10000 + x))",
                "regexp_match('a', repeat('(a?)', 2000))"
            })
    void aLargeValueIsRefusedBeforeItIsBuilt(String value) {
        Budget budget = Budget.DEFAULT.with(Limit.MEMORY, 4 << 20);
        assertThat(graph.failure("FOR x IN range(1, 1000) RETURN size(" + value + ")", Map.of(), budget))
                .startsWith("budget_exceeded");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "repeat('a', 9223372036854775807)",
                "range(-9223372036854775808, 9223372036854775807)",
                "'a' =~ '((a{1000}){1000}){1000}'",
                "'a' =~ '(a{1000})(?i){1000}(?i){1000}'",
                "'a' =~ repeat('a', 1000000)",
                "'a' =~ '(?i)' || repeat('[\\x{2000}-\\x{10000}]', 500)",
                "normalize('a' || repeat(chr(769) || chr(790), 100000))"
            })
    void pastALimitTheRefusalIsQuick(String value) {
        assertThat(graph.failure("RETURN " + value)).startsWith("limit_exceeded");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "repeat('a', 5000000) =~ '.*a.{900}b'",
                "regexp_count(repeat('a', 1000000), 'a.*b|a')",
                "repeat('a', 2000000) LIKE '%' || repeat('a', 1000000) || 'b'",
                "regexp_like(repeat('a', 20000000), repeat('a', 10000) || 'b')"
            })
    void aSlowMatchObeysTheTimeout(String test) {
        Budget budget = Budget.DEFAULT.with(Limit.TIMEOUT, 50).with(Limit.MEMORY, 1 << 28);
        assertThat(graph.failure("RETURN " + test, Map.of(), budget)).startsWith("timeout");
    }

    /** Each would take minutes if it were quadratic. */
    @Test
    void longTextsAndListsTakeLinearTime() {
        assertThat(graph.rows("RETURN repeat('a', 4000000) CONTAINS repeat('a', 2000000) || 'b',"
                        + " size(upper(repeat('ß', 1000000))), repeat('a', 100) =~ '(a+)+b'"))
                .containsExactly("false|2000000|false");
        assertThat(graph.rows(
                        "FOR x IN range(1, 400000) FILTER 2 * x IN $xs RETURN count(*)",
                        Map.of("xs", TestGraph.range(400_000))))
                .containsExactly("199999");
        assertThat(graph.rows("FOR x IN range(1, 400000) FILTER 2 * x IN range(1, 400000) RETURN count(*)"))
                .containsExactly("200000");
    }

    /** RE2/J never returns from folding the case of some letters. Whichever they are on this JDK, they are refused. */
    @Test
    void everyLetterFoldsOrIsRefused() {
        assertThat(graph.rows("RETURN 'Я' =~ '(?i)[\\x{42}-\\x{1C7F}\\x{1C89}-\\x{1FFFF}]'"))
                .containsExactly("true");
        assertThat(graph.failure("RETURN regexp_like('a', chr(7296), 'i')")).startsWith("invalid_argument");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(1 + #)",
                "abs(#)",
                "CASE WHEN true THEN # END",
                "coalesce(NULL, #)",
                "CAST(# AS INTEGER)",
                "CASE WHEN false OR false XOR true AND 0 + 1 * # BETWEEN 0 AND 999 IS NOT NULL THEN 1 END"
            })
    void theDeepestExpressionWorksInEveryPlace(String level) throws InterruptedException, ExecutionException {
        String deepest = "x";
        for (int i = 0; i < QueryParser.MAX_NESTING - 1; i++) {
            deepest = level.replace("#", deepest);
        }
        String query = "FOR x IN [1, 1] FILTER # > 0 RETURN DISTINCT # AS a, sum(#) AS b ORDER BY #, sum(#)"
                .replace("#", deepest);
        FutureTask<List<String>> run = new FutureTask<>(() -> {
            assertThat(graph.explain(query)).isNotEmpty();
            return graph.rows(query);
        });
        // The smallest stack that a JVM gives its threads by default.
        new Thread(null, run, "deep", 1 << 20).start();
        assertThat(run.get()).containsExactly(level.startsWith("(") ? "200|400" : "1|2");
        assertThat(graph.failure("RETURN ((" + deepest + "))")).startsWith("limit_exceeded");
    }
}
