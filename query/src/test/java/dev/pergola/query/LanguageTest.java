package dev.pergola.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Corners of the binder and the evaluator. Rows are separated by a space. */
class LanguageTest {
    private static TestGraph graph;

    @BeforeAll
    static void load(@TempDir Path folder) {
        graph = new TestGraph(folder);
        graph.rows("""
            INSERT (s:Stop {name: 's'})-[:BUS {km: 1}]->(x:Stop:Hub {name: 'x'})-[:BUS {km: 2}]->(y {name: 'y'}),
              (y)-[:RAIL {km: 4}]->(t:Stop {name: 't'}), (s)-[:RAIL {km: 9}]->(t), (x)-[:BUS {km: 8}]->(t)""");
    }

    @AfterAll
    static void close() {
        graph.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            MATCH ({name: 's'})-[r]->{1,3}({name: 't'}) RETURN count(r), sum(r.km) ORDER BY sum(r.km), 1; 3|7 1|9 2|9
            MATCH ({name: 's'})-[r]->{0,3}() RETURN max(sum(r.km)), max(size(r)), count(*); 9|3|6
            MATCH p = ({name: 't'})<-[]-{2}()<-[]-() FOR v IN nodes(p) RETURN v.name; t y x s
            MATCH p = (a)-[]->{3}({name: 't'}) FOR e IN edges(p) RETURN e.km; 1 2 4
            MATCH p = ANY SHORTEST ({name: 's'})-[]->+(:Hub)-[]->+({name: 't'}) RETURN path_length(p); 2
            FOR i IN [1, 1] MATCH ANY SHORTEST ({name: 's'})-[]->*(m)-[]->+({name: 't'}) RETURN m.name; s s
            MATCH ANY SHORTEST ({name: 's'})-[]->*(m)-[]->+({name: 't'}) WHERE m.name = 'x' RETURN 1; ""
            FOR k IN [3, 9] MATCH ({name: 's'})-[r WHERE r.km < k]->{1,3}(b) RETURN k, count(DISTINCT b); 3|2 9|3
            MATCH (a:Stop&!Hub|!%) RETURN a.name; s y t
            MATCH (:Hub)-[e:!RAIL]-() RETURN sum(e.km), labels(min(e)); 11|[BUS]
            MATCH ()-[e {km: 4}]->() MATCH (a)-[e]-() RETURN a.name ORDER BY a.name; t y
            MATCH (a)-[]->() RETURN a, count(*) AS n NEXT FILTER n > 1 MATCH (a)-[:RAIL]->(b) RETURN b.name; t
            FOR x IN [2, NULL, 1.5] LET y = -x RETURN * ORDER BY y DESC NULLS LAST; 1.5|-1.5 2|-2 null|null
            FOR x IN [1, 2, 3] ORDER BY x DESC LIMIT 2 RETURN sum(X); 5
            FOR x IN [1, 1.0, 'a', NULL, NULL] RETURN x, count(*) + count(x); 1|4 a|2 null|2
            FOR x IN [9223372036854775807, 5, -6] RETURN sum(x); 9223372036854775806
            FOR x IN [1e16, 1.0, -1e16] RETURN sum(x), avg(x); 1.0|0.3333333333333333
            FOR x IN [true, NULL] RETURN x AND false, x OR false, x XOR true, NOT x; false|true|false|false false|null|null|null
            RETURN 7 / -2, -7 % 2, 'a' || 'b' || 'c', ([1] || [2])[1], {Key: 1}.key, abs(-2), 1 IS NULL; -3|-1|abc|2|1|2|false
            """)
    void answers(String query, String rows) {
        assertThat(String.join(" ", graph.rows(query))).isEqualTo(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
            MATCH (stop) RETURN stpo;                           semantic_error;   Did you mean stop?
            MATCH (a) RETURN a.name || count(*);                semantic_error;   only inside an aggregate
            MATCH (a) RETURN DISTINCT a.name ORDER BY a;        semantic_error;   only the columns
            MATCH (a) WHERE count(*) > 1 RETURN a;              semantic_error;   An aggregate cannot stand here
            MATCH (a)-[]->+(b) RETURN b;                        semantic_error;   Put ANY or ANY SHORTEST
            MATCH (a)-[r]->{1,2}(b) RETURN r.km;                type_error;       such as sum(r.km)
            MATCH (a)-[a]->() RETURN 1;                         semantic_error;   a is a vertex
            MATCH (a {name: 1}) RETURN a;                       type_error;       only ever held text
            FOR x IN ['s', 1] MATCH (a {name: x}) RETURN a;     type_error;       the integer 1
            FOR x IN [1] MATCH (x)-[]->() RETURN 1;             type_error;       (x) needs a vertex
            INSERT (a {n: 1}), ({n: a.n});                      semantic_error;   cannot read its own changes
            RETURN $missing;                                    invalid_argument; $missing has no value
            RETURN 1 LIMIT 0 - 1;                               invalid_argument; LIMIT is -1
            FOR x IN [1e308, 1e308] RETURN sum(x);              arithmetic_error; overflows
            RETURN -9223372036854775808 / -1;                   arithmetic_error; overflows
            """)
    void refuses(String query, String code, String words) {
        assertThat(graph.failure(query)).startsWith(code + ": line 1, column ").contains(words);
    }

    @Test
    void laterClausesSeeAllWritesEvenUnderLimitZero(@TempDir Path folder) {
        try (TestGraph fresh = new TestGraph(folder)) {
            assertThat(fresh.rows("FOR i IN [1, 2, 3] INSERT (a:A {i: i}) RETURN a LIMIT 0"))
                    .isEmpty();
            assertThat(fresh.rows("MATCH (a:A) INSERT (:B {i: 'text'}) MATCH (b:B {i: 'text'}), (c:A) RETURN count(*)"))
                    .containsExactly("27");
        }
    }
}
